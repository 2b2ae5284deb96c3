% A model-written solution.
cast(X,Y) :- wanted(Fish), be_located_at(Fish,X), be_located_at(Fish,Y).
