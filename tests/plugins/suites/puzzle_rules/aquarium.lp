% A model-written solution.
too_cold(X) :- show(thermometer,Degrees), need(X,Least), Degrees < Least.
too_warm(X) :- show(thermometer,Degrees), tolerate(X,Most), Degrees > Most.
release(X) :- not too_cold(X), not too_warm(X).
