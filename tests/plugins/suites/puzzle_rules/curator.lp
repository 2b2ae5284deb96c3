% A model-written solution.
exhibit(X) :- praise(Critic,X), praise(Other,X), Critic != Other.
