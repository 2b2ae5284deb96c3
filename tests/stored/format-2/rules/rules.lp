%! format 2
%! parser amr
%! extractor triples
%! knowledge supplied,similarity,sightings,effects,numbers
%! memory episodic
%! choice tabu
%! pruned close/1, drop/1, inventory/0, look/0
%! commands close/1, drop/1, insert/2, inventory/0, look/0, open/1, put/2, take/1, take/2

take(X,Y).                                       %! priority 5
take(X).                                         %! priority 4
insert(X,Y) :- atlocation(X,Y), not tried(X,Y).  %! priority 3
put(X,Y) :- atlocation(X,Y), not tried(X,Y).     %! priority 2
open(X).                                         %! priority 1

%! fitted similarity {"thing": "black tennis shoes", "place": "shoe cupboard", "game": "e0a2f90ef565"}
%! fitted similarity {"thing": "cinnamon", "place": "spice rack", "game": "0f8fe61786ea"}
%! fitted similarity {"thing": "shopping list", "place": "notice board", "game": "e02e13771991"}
%! fitted similarity {"thing": "stapler", "place": "stationery drawer", "game": "19728b26f6a9"}
%! fitted similarity {"thing": "thermometer", "place": "medicine cabinet", "game": "06801d7af1a5"}
%! fitted sightings
%! fitted effects
