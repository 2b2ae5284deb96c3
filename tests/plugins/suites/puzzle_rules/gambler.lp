% A model-written solution.
cut(X,Y) :- long(Rope,Y).
