% A model-written solution.
salvage(X) :- be_located_at(Air,tank), quantity(Air,Litres), Litres >= 10.  %! priority 1
surface.
