% A model-written solution.
buy(X) :- cost(X,Price), worth(X,Worth), Price < Worth.
reject(X) :- cost(X,Price), worth(X,Worth), Price > Worth.
appraise(X) :- not done_appraise(X).
