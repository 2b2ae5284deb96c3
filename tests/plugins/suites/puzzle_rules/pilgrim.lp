% A model-written solution.
pass(X) :- fear(X,Amulet), glow(Amulet).  %! priority 1
wear(X) :- block(Beast,road), fear(Beast,X).
remove(X).
