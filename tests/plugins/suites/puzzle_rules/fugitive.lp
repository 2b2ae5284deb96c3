% A model-written solution.
enter(X) :- not approach(_,X).  %! priority 1
hide.
