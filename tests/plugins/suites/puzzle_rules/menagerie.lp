% A model-written solution.
move(X,Y) :- own(X,Y).  %! priority 1
move(X,Y) :- own(X,Home), not be_located_at(X,Home).
