% A model-written solution.
search(X) :- speak_of(Person,X), honest(Person).  %! priority 1
ask(X) :- honest(X).
