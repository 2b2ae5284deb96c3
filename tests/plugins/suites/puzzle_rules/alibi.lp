% A model-written solution.
question(X) :- not done_question(X).  %! priority 1
accuse(X) :- not said_see(_,X).
