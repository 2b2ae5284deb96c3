% A model-written solution.
remove(X) :- not be_located_at(_,X).
