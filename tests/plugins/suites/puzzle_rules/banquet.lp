% A model-written solution.
unsuitable(X,Y) :- be_located_at(Spice,X), hate(Y,Spice).
serve(X,Y) :- not unsuitable(X,Y).
