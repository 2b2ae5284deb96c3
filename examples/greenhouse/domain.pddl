; Find the watering can, fill it at the tap, and water every plant of one species.
(define (domain greenhouse)
  (:requirements :adl :typing)
  (:types spot item species)
  (:predicates
    (here ?s - spot) (has_tap ?s - spot) (shut ?s - spot) (lies ?i - item ?s - spot)
    (holding ?i - item) (vessel ?i - item) (full ?i - item)
    (plant ?i - item ?k - species) (watered ?i - item) (looked ?s - spot))

  (:action look
    :parameters (?s - spot)
    :precondition (here ?s)
    :effect (looked ?s))

  (:action walk
    :parameters (?from - spot ?s - spot)
    :precondition (here ?from)
    :effect (and (not (here ?from)) (here ?s)))

  (:action open
    :parameters (?s - spot)
    :precondition (and (here ?s) (shut ?s))
    :effect (not (shut ?s)))

  (:action take
    :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (lies ?i ?s) (not (shut ?s))
                       (forall (?other - item) (not (holding ?other))))
    :effect (and (not (lies ?i ?s)) (holding ?i)))

  (:action put
    :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (holding ?i) (not (shut ?s)))
    :effect (and (not (holding ?i)) (lies ?i ?s)))

  (:action fill
    :parameters (?i - item ?s - spot)
    :precondition (and (here ?s) (has_tap ?s) (holding ?i) (vessel ?i))
    :effect (full ?i))

  (:action water
    :parameters (?i - item ?can - item)
    :precondition (and (holding ?can) (full ?can)
                       (exists (?s - spot ?k - species) (and (here ?s) (lies ?i ?s) (plant ?i ?k))))
    :effect (watered ?i)))
