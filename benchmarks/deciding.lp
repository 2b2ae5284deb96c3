% A model-written decision list in the shape of rules for ALFWorld, for timing only. It is not learned.
%! knowledge none
%! format 2
%! choice tabu

holding_wanted :- carry(X), wanted(X).                                       %! priority 0 bias 1.1 weights 1.3 1.3
lacking(X) :- wanted_state(X,S), carry(X), not attribute(X,S).               %! priority 0 bias 1.1 weights 1.3 1.3 1.3
holds_wanted(Y) :- be_located_at(X,Y), wanted(X).                            %! priority 0 bias 1.1 weights 1.3 1.3
move(X,Y) :- wanted_at(X,Y), not lacking(X).                                 %! priority 27 bias 1.1 weights 1.3 1.3
heat(X,Y) :- wanted_state(X,"hot"), not attribute(X,"hot").                  %! priority 26 bias 1.1 weights 1.3 1.3
cool(X,Y) :- wanted_state(X,"cool"), not attribute(X,"cool").                %! priority 25 bias 1.1 weights 1.3 1.3
clean(X,Y) :- wanted_state(X,"clean"), not attribute(X,"clean").             %! priority 24 bias 1.1 weights 1.3 1.3
use(X) :- wanted_with(Y,X), carry(Y).                                        %! priority 23 bias 1.1 weights 1.3 1.3
take(X,Y) :- wanted(X), not wanted_at(X,Y), not holding_wanted.              %! priority 22 bias 1.1 weights 1.3 1.3 1.3
take(X,Y) :- kind(X,K), wanted_count(K,N), not done_move(X).                 %! priority 21 bias 1.1 weights 1.3 1.3 1.3
take(X,Y) :- wanted_with(X,Z), not carry(X).                                 %! priority 20 bias 1.1 weights 1.3 1.3
open(X) :- wanted_at(Y,X), carry(Y), closed(X).                              %! priority 19 bias 1.1 weights 1.3 1.3 1.3
open(X) :- kind(K,L), wanted(K), usually_at(L,X), not holding_wanted, not done_open(X).  %! priority 18 bias 1.1 weights 1.3 1.3 1.3 1.3 1.3
go_to(X) :- carry(Y), lacking(Y), wanted_state(Y,"hot"), kind(X,"microwave").  %! priority 17 bias 1.1 weights 1.3 1.3 1.3 1.3
go_to(X) :- carry(Y), lacking(Y), wanted_state(Y,"cool"), kind(X,"fridge").  %! priority 16 bias 1.1 weights 1.3 1.3 1.3 1.3
go_to(X) :- carry(Y), lacking(Y), wanted_state(Y,"clean"), kind(X,"sinkbasin").  %! priority 15 bias 1.1 weights 1.3 1.3 1.3 1.3
go_to(X) :- carry(Y), wanted_at(Y,X), not lacking(Y).                        %! priority 14 bias 1.1 weights 1.3 1.3 1.3
go_to(X) :- be_located_at(Z,X), wanted_with(Y,Z), carry(Y).                  %! priority 13 bias 1.1 weights 1.3 1.3 1.3
go_to(X) :- holds_wanted(X), not holding_wanted, not objective(X).           %! priority 12 bias 1.1 weights 1.3 1.3 1.3
go_to(X) :- be_located_at(Y,X), wanted_count(Y,N), not done_move(Y).         %! priority 11 bias 1.1 weights 1.3 1.3 1.3
move(X,Y) :- not wanted(X), carry(X).                                        %! priority 10 bias 1.1 weights 1.3 1.3
close(X) :- opened(X), wanted_at(Y,X), be_located_at(Y,X).                   %! priority 9 bias 1.1 weights 1.3 1.3 1.3
examine(X) :- wanted_with(X,Y), player_at(Y).                                %! priority 8 bias 1.1 weights 1.3 1.3
command(C) :- instructed(C).                                                 %! priority 7 bias 1.1 weights 1.3
open(X) :- closed(X), not holding_wanted.                                    %! priority 6 bias 1.1 weights 1.3 1.3
go_to(X) :- usually_at(K,X), wanted(K), not visited(X), not holding_wanted.  %! priority 5 bias 1.1 weights 1.3 1.3 1.3 1.3
go_to(X) :- kind(X,K), not visited(X), not holding_wanted.                   %! priority 4 bias 1.1 weights 1.3 1.3 1.3
go_to(X) :- closed(X), not done_open(X).                                     %! priority 3 bias 1.1 weights 1.3 1.3
go_to(X) :- not visited(X).                                                  %! priority 2 bias 1.1 weights 1.3
look :- not done_look.                                                       %! priority 1 bias 1.1 weights 1.3
