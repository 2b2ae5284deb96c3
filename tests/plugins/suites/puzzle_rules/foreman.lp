% A model-written solution.
cheaper(X,Y) :- charge(X,Low), charge(Y,High), Low < High.
undercut(X) :- cheaper(Rival,X), reliable(Rival).
hire(X) :- reliable(X), not undercut(X).
