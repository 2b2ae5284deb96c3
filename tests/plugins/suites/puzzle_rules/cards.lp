% A model-written solution.
play(X) :- attribute("top card",Colour), attribute(X,Colour).
play(X) :- show(Card,Animal), kind(X,Animal).
play(X) :- show(Card,X).
