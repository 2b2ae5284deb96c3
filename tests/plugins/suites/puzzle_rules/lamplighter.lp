% A model-written solution.
unsettled(X) :- feed(Feeder,X), dark(Feeder).
unsettled(X) :- feed(Feeder,X), feed(Root,Feeder), dark(Root).
toggle(X) :- dark(X), not unsettled(X).
