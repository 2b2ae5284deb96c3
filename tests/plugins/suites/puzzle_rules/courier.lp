% A model-written solution.
deliver(X,Y) :- belong(X,Owner), be_located_at(Owner,Y).
