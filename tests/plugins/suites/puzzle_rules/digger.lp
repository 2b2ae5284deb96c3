% A model-written solution.
excavate(X) :- adjoin(Room,X), dry(Room), adjoin(Other,X), fresh(Other).
