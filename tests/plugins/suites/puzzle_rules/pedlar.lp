% A model-written solution.
sell(X,Y) :- like(Y,Shared), like(Other,Shared), like(Other,X), not like(Y,X).
