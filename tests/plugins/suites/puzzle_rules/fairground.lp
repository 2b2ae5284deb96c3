% A model-written solution.
match(X,Y) :- show(X,Beast), show(Y,Beast).  %! priority 1
flip(X) :- not done_flip(X).
