% A model-written solution.
keep(X) :- weigh(X,Grams), Grams >= 10.
discard(X) :- weigh(X,Grams), Grams < 10.
weigh(X) :- not done_weigh(X).
