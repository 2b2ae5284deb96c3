% A model-written solution.
fine(X) :- speak_of(X,Thing), speak_of(X,Room), said_be_located_at(Thing,Room), not be_located_at(Thing,Room).
