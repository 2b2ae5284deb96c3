% A model-written solution.
watched(X) :- guard(Person,X), awake(Person).
steal(X) :- not watched(X).
