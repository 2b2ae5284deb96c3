% The cheapest conjunctions that tell useful commands from useless ones.
%
% Input:
%   slot(S).       a conjunction that may be used
%   literal(L,C).  a literal that a conjunction may use, and its cost
%   fails(P,L).    the literal L is false of the commands of pattern P
%   good(P,W).     leaving pattern P unexplained costs W
%   bad(P,W).      firing on pattern P costs W
%   longest(N).    the longest conjunction
% Shown: uses(S,L) for each literal of each conjunction.

#defined literal/2. #defined fails/2. #defined good/2. #defined bad/2.

on(1).
{ on(S) } :- slot(S).
:- on(S), slot(S-1), not on(S-1).
{ uses(S,L) : literal(L,_) } N :- on(S), longest(N).

blocked(S,P) :- uses(S,L), fails(P,L).
fires(P) :- on(S), good(P,_), not blocked(S,P).
fires(P) :- on(S), bad(P,_), not blocked(S,P).

#minimize {
    W,missed,P : good(P,W), not fires(P);
    W,wrong,P : bad(P,W), fires(P);
    C,literal,S,L : uses(S,L), literal(L,C)
}.

#show uses/2.
