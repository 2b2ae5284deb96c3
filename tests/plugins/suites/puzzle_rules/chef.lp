% A model-written solution.
lacking(X) :- require(X,Spice), not carry(Spice).
cook(X) :- not lacking(X).
