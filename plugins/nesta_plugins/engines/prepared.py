"""All that is worked out about a game before play, kept on disk so that TextWorld need not load."""

from typing import NamedTuple

from pydantic import TypeAdapter

from nesta_plugins.engines.cache import cached
from nesta_plugins.engines.inform.story import Story
from nesta_plugins.engines.logic.task import Task
from nesta_plugins.engines.source import Source


class Prepared(NamedTuple):
    objective: str
    max_score: int
    """Counting a quest that can be repeated once."""
    is_unbounded: bool
    """Whether a quest gives points again and again."""
    names: dict[str, str]
    """The names of things, by id."""
    containers: tuple[str, ...]
    supporters: tuple[str, ...]
    task: Task | None
    """None if the game is too large, or if Inform code of its own may overrule its logic."""
    story: Story | None
    """None if the fast engine cannot play the game exactly."""
    obstacle: str
    """Why it cannot."""


_CODEC = TypeAdapter(Prepared)


def prepare(source: Source) -> Prepared:
    return _CODEC.validate_json(cached("game", source.digest, lambda: _CODEC.dump_json(_prepare(source))))


def _prepare(source: Source) -> Prepared:
    game = source.game
    from nesta_plugins.engines.inform.translation import with_inform_rules, with_text
    from nesta_plugins.engines.logic.grounding import UnsupportedError, ground

    task, story, obstacle = None, None, ""
    with source.blamed():
        try:
            plain = ground(game)
            task = None if game.kb.inform7_addons_code.strip() else plain
            task = with_inform_rules(game, plain)
            task, story = with_text(game, task)
        except UnsupportedError as error:
            obstacle = str(error)
        is_a = game.kb.types.is_descendant_of
        return Prepared(
            objective=source.objective,
            max_score=sum(quest.reward for quest in game.quests if not quest.optional or quest.reward > 0),
            is_unbounded=any(quest.repeatable and quest.reward > 0 for quest in game.quests),
            names={thing: info.name or thing for thing, info in game.infos.items() if info.type != "r"},
            containers=tuple(thing for thing, info in game.infos.items() if is_a(info.type, "c")),
            supporters=tuple(thing for thing, info in game.infos.items() if is_a(info.type, "s")),
            task=task,
            story=story,
            obstacle=obstacle,
        )
