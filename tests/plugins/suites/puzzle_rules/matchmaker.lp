% A model-written solution.
introduce(X,Y) :- admire(X,Y), admire(Y,X).
