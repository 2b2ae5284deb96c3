% A model-written solution.
repair(X) :- broken(X), control(Switch,X), off(Switch).  %! priority 1
turn_off(X) :- control(X,Lamp), broken(Lamp).
turn_on(X).
