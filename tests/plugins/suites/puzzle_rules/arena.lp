% A model-written solution.
attack(X,Y) :- be_located_at(X,Hide), make(Y,Metal), pierce(Metal,Hide).
