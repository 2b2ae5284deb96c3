% A model-written solution.
register(X) :- not done_register(X).
challenge(X) :- done_register(X).
