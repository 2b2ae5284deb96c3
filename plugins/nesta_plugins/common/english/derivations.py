"""Nouns that AMR writes through the verb or the role behind them. The tables are model-written."""

from nesta_plugins.common.english.vocabulary import word_set


def _pairs(text: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in text.split())


PRONOUNS = word_set("i you he she it we they")
EVENTS = _pairs("""
    answer=answer-01 question=question-01 work=work-01 love=love-01 order=order-01
    laughter=laugh-01 thought=think-01 journey=journey-01 sleep=sleep-01 smile=smile-01 help=help-01
    need=need-01 fear=fear-01 hope=hope-01 use=use-01 look=look-01 walk=walk-01 visit=visit-01 reply=reply-01
    explanation=explain-01 decision=decide-01 death=die-01 arrival=arrive-01
    departure=depart-01 discovery=discover-01 difference=differ-02 importance=important-01
    attention=attend-02 danger=endanger-01 surprise=surprise-01 doubt=doubt-01 regret=regret-01
    beauty=beautiful-02 truth=true-01 effort=effort-01 experience=experience-01 trouble=trouble-01
    care=care-03 change=change-01 dream=dream-01 promise=promise-01 pleasure=please-01 admiration=admire-01
    consequence=consequential-01 kindness=kind-01 presence=present-02 appearance=appear-01 escape=escape-01
    conversation=converse-01 information=inform-01 education=educate-01 observation=observe-01
    description=describe-01 demonstration=demonstrate-01 imagination=imagine-01 reflection=reflect-02
    exploration=explore-01 calculation=calculate-01 preparation=prepare-01 destruction=destroy-01
    protection=protect-01 attempt=attempt-01 failure=fail-01 success=succeed-01 astonishment=astonish-01
    amazement=amaze-01 agreement=agree-01 movement=move-01 judgment=judge-01 choice=choose-01 loss=lose-02
    belief=believe-01 growth=grow-01 happiness=happy-01 sadness=sad-02 thirst=thirst-01 hunger=hunger-01
    pride=pride-01 shame=shame-01 anger=anger-01 curiosity=curious-01 opinion=opine-01 travel=travel-01
    advice=advise-01 request=request-01 inquiry=inquire-01 response=respond-01 acquaintance=acquaint-01
    encounter=encounter-01 flight=fly-01 mistake=mistake-02 memory=remember-01 interest=interest-01
    worry=worry-01 grief=grieve-01 pity=pity-01 patience=patient-01 glance=glance-01 sigh=sigh-02
    proof=prove-01 meaning=mean-01 understanding=understand-01 warning=warn-01 beginning=begin-01
""")
_AGENTS = _pairs("""
    explorer=explore-01 painter=paint-02 teacher=teach-01 writer=write-01 reader=read-01 worker=work-01
    traveler=travel-01 traveller=travel-01 hunter=hunt-01 admirer=admire-01 visitor=visit-01 owner=own-01
    leader=lead-02 driver=drive-01 singer=sing-01 dancer=dance-01 farmer=farm-01 baker=bake-01 ruler=rule-03
    sailor=sail-01 miner=mine-01 listener=listen-01 speaker=speak-01 builder=build-01 inhabitant=inhabit-01
    student=study-01 critic=criticize-01 gardener=garden-01
""")
_RESULTS = _pairs("drawing=draw-01 painting=paint-02 invention=invent-01 possession=possess-01")
_RELATIVES = word_set("friend brother sister mother father parent son daughter wife husband neighbor enemy")
_OFFICES = word_set("president minister ambassador governor mayor chairman dictator")
DERIVED = {
    **{noun: ("person", "ARG0", frame) for noun, frame in _AGENTS.items()},
    **{noun: ("thing", "ARG1", frame) for noun, frame in _RESULTS.items()},
    **dict.fromkeys(_RELATIVES, ("person", "ARG0", "have-rel-role-91")),
    **dict.fromkeys(_OFFICES, ("person", "ARG0", "have-org-role-91")),
}
"""For each noun, the concept that heads it, and that concept's role in a frame."""
PLACES = {
    name: kind
    for kind, names in {
        "planet": "Earth Mars Venus Jupiter Saturn",
        "continent": "Africa Asia Europe Australia Antarctica",
        "country": "France China India Russia Turkey Japan Germany England Spain Italy Egypt Canada",
        "desert": "Sahara",
    }.items()
    for name in names.split()
}
"""The type of some well-known proper names."""
