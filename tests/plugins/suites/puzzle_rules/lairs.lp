% A model-written solution.
dangerous(X) :- lead(X,Room), be_located_at(Beast,Room).
go_through(X) :- not dangerous(X).
take(X).
