% A model-written solution.
swap(X,Y) :- tall(X,Front), tall(Y,Back), Front > Back.  %! priority 1
march.
