% A model-written solution.
pull(X) :- turn(X,Wheel), raise(Wheel,Gate), wanted(Gate).
