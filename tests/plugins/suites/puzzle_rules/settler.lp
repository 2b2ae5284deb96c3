% A model-written solution.
build(X) :- require(Next,X), require(Goal,Next), wanted(Goal).  %! priority 2
build(X) :- require(Goal,X), wanted(Goal).                      %! priority 1
build(X) :- wanted(X).
