% A model-written solution.
consult(X) :- refer(Person,X), not done_consult(X).
