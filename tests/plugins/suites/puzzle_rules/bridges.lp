% A model-written solution.
cross(X,Y) :- support(X,Limit), weigh(Y,Weight), Weight < Limit.  %! priority 1
unload(X).
