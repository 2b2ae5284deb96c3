from nesta_registry import run

GAMES = {"suite": "household", "level": "hard", "household.games": 5, "policy": "follower", "memory": "none"}


def test_the_follower_wins_by_its_knowledge_and_without_training():
    informed, ignorant = (run(GAMES, knowledge=name).result for name in ("supplied", "none"))
    assert informed.train.steps == 0
    assert informed.splits["test"].score == 1
    assert informed.splits["test"].steps < 0.7 * ignorant.splits["test"].steps
