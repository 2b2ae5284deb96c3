% A model-written solution.
isolate(X) :- dizzy(X), pale(X).            %! priority 1
discharge(X) :- not dizzy(X), not pale(X).  %! priority 1
treat(X).
