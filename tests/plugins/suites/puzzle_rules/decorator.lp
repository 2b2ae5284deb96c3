% A model-written solution.
clashes(X,Y) :- next_to(X,Room), attribute(Room,Y).
paint(X,Y) :- not clashes(X,Y).
