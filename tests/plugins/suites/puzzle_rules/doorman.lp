% A model-written solution.
admit(X) :- old(X,Age), Age >= 18.
refuse(X) :- old(X,Age), Age < 18.
