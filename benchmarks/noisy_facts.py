"""A plugin for comparing learners on noisy facts: the knowledge source `flipped`, to be named last."""

from pydantic import Field

from nesta_core.component import Component
from nesta_core.facts import Fact, Facts
from nesta_core.hooks import Offer, hookimpl
from nesta_core.knowledge import Query


class Flipped(Component):
    """Turns a truth t of the earlier sources into 1 - t. A fact is flipped in every game or in none."""

    class Options(Component.Options):
        share: float = Field(default=0.1, ge=0, le=1)

    options: Options

    def relate(self, query: Query, known: Facts) -> Facts:
        return Facts(map(self._noisy, known))

    def _noisy(self, fact: Fact) -> Fact:
        flipped = self.context.rng("flip", fact.predicate, *fact.args).random() < self.options.share
        return fact._replace(truth=1 - fact.truth) if flipped else fact


@hookimpl
def nesta_knowledge() -> list[Offer]:
    return [Offer("flipped", "Flips a share of the earlier sources' facts.", Flipped)]
