% A model-written solution.
quench(X) :- done_hammer(X).    %! priority 2
hammer(X) :- attribute(X,hot).  %! priority 1
heat(X).
take(X) :- wanted(X).
