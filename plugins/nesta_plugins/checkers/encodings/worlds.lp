% Every situation over a bounded set of things: any facts, and one admissible command.
% One command is enough, since a rival can only keep a command from being played. It has one reading for each
% head: as its verb, and as command(C).
%
% Input: thing(T)            a thing: a name of the rules, or one of the unnamed -1, -2, ...
%        possible(P,Args)    a fact that may hold
%        candidate(P,Args)   a command that may be admissible
%        named_less(T,U)     the order of the rules' names, and `ordered` if the rules compare by order
%        and the rules, which derive fires/3 and violates/3

#defined thing/1. #defined possible/2. #defined candidate/2.
#defined holds/3. #defined admissible/3. #defined fires/3.
#defined named_less/2. #defined ordered/0.
#show.

state(0).
{ given(P,Args) } :- possible(P,Args).
holds(0,P,Args) :- given(P,Args).
{ admissible(0,P,Args) : candidate(P,Args) } = 1 :- candidate(P,_).

% Any total order of the things that keeps the order of the names.
{ less(T,U); less(U,T) } = 1 :- ordered, thing(T), thing(U), T < U.
:- less(T,U), less(U,V), less(V,T).
:- named_less(T,U), less(U,T).
