% With worlds.lp: the plainest situation in which a clause fires for a command that breaks a property.
%
% Input: action(Clause)      a clause whose head is a command
% Shown: ("fact",P,Args) and ("plays",Clause,Args)

#defined action/1. #defined violates/3.

plays(Clause,Args) :- fires(0,Clause,Args), action(Clause).
played(0,P,Args) :- admissible(0,P,Args), plays(_,_).
:- not violates(0,_,_).

% A thing that stands in a relation to itself makes a confusing example. After that, fewer facts are better.
#minimize { 1@2,P,T : given(P,(T,T)); 1@2,P,T : played(0,P,(T,T)) }.
#minimize { 1@1,P,Args : given(P,Args) }.

#show ("fact",P,Args) : given(P,Args).
#show ("plays",Clause,Args) : plays(Clause,Args).
