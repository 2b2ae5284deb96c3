% A model-written solution.
accompanied(X) :- be_located_at(X,Place), be_located_at(Other,Place), X != Other.
arrest(X) :- not accompanied(X).
