% A model-written solution.
pair(X,Y) :- not defeat(_,X), not defeat(_,Y).  %! priority 1
crown(X) :- not defeat(_,X).
