% A model-written solution.
close(X).                    %! priority 2
go_to(X) :- not visited(X).  %! priority 1
sleep.
