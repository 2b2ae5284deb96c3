% A model-written solution.
warm(X) :- measure(X,Degrees), need(X,Needed), Degrees < Needed.
cool(X) :- measure(X,Degrees), need(X,Needed), Degrees > Needed.
pour(X) :- measure(X,Degrees), need(X,Degrees).
