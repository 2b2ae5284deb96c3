% A model-written solution.
cleared(X) :- eat(Person,X), healthy(Person).
cleared(X) :- eat(Other,X), sick(Person), not eat(Person,X).
ban(X) :- not cleared(X).
