% A model-written solution.
check(X) :- eat(X,Dish), require(Dish,Ticket).
check(X) :- show(X,Ticket), not require(_,Ticket).
