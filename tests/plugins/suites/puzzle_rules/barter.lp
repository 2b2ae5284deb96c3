% A model-written solution.
useful(X) :- offer(X,Ware), wanted(Ware).
useful(X) :- offer(X,Ware), want(Other,Ware).
trade_with(X) :- want(X,Price), carry(Price), useful(X).
