% A model-written solution.
bring(X,Y) :- prefer(Y,X).  %! priority 1
bring(X,Y) :- belong(Y,Team), eat(Team,X).
