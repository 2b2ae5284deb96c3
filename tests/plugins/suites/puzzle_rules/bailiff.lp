% A model-written solution.
nearer(X,Y) :- end(X,End), start(Y,Start), End < Start.
decline(X) :- official(Other), not nearer(X,Other), not nearer(Other,X).  %! priority 1
accept(X).
