% A model-written solution.
drive_to(X) :- want(Passenger,X).  %! priority 2
drop_off(X).                       %! priority 1
collect(X).                        %! priority 1
drive_to(X) :- be_located_at(Person,X).
