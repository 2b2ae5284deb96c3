from nesta_plugins.policies.rule_agent.archive import Archive
from scripted import play
from toy_games import CELLAR, CELLAR_ACTIONS, ESCAPE, Action, flag_game, texts, training_on

TWO_WAYS = flag_game(
    CELLAR_ACTIONS
    | {"open hatch": Action("rag", "won", points=1), "take coin": Action("-coin", "coin", points=5)}
)


def archived(game, *scripts, games=1):
    archive = Archive(games)
    for script in scripts:
        episode = play(game, script)
        archive.add(episode, training_on(game).shorten(episode))
    return archive


def test_the_best_plan_is_the_shortest_win_even_if_another_scored_more():
    archive = archived(TWO_WAYS, ["take coin"], ESCAPE, ["take rag", "open hatch"], ["wait", *ESCAPE])
    assert texts(archive.best_plan(TWO_WAYS.digest).commands) == ["take rag", "open hatch"]
    assert archive.has_won(TWO_WAYS.digest)


def test_points_give_a_best_plan_and_no_win():
    archive = archived(TWO_WAYS, ["take coin"])
    assert (archive.total_score, archive.has_won(TWO_WAYS.digest)) == (5, False)


def test_a_loss_is_kept_and_an_uneventful_episode_is_not():
    archive = archived(CELLAR, ["wait"], ["drink poison"])
    assert [episode.lost for episode in archive.plans] == [True]
    assert archive.best_plan(CELLAR.digest) is None


def test_an_episode_that_was_played_before_is_kept_once_and_its_plans_are_reused():
    archive = archived(CELLAR, ESCAPE, ESCAPE)
    assert list(archive.plans.values()) == [archive.plans_of(play(CELLAR, ESCAPE))]
    assert archive.plans_of(play(CELLAR, ["wait", *ESCAPE])) is None


def test_the_best_and_the_latest_episodes_stay_and_fewer_where_games_are_many():
    scripts = [["wait"] * count + ESCAPE for count in range(10)]
    few, many = (archived(CELLAR, *scripts, games=games) for games in (1, 1000))
    assert sorted(len(episode.steps) for episode in few.plans) == [4, 11, 12, 13]
    assert sorted(len(episode.steps) for episode in many.plans) == [4, 13]


def test_every_demonstration_stays():
    archive = Archive(games=1000)
    for count in range(12):
        archive.keep(play(CELLAR, ["wait"] * count), {}, "demonstrated")
    assert len(archive.plans) == 12
