"""Which components supply the facts that a rule file uses."""

from collections.abc import Collection
from dataclasses import replace

from nesta_core.errors import NestaError
from nesta_core.knowledge import KnowledgeChain
from nesta_core.observation import Template
from nesta_core.rules.model import RuleSet
from nesta_core.rules.predicates import is_declared, templates_in
from nesta_registry.config.settings import Config
from nesta_registry.discovery.catalog import Listing, catalog
from nesta_registry.runs.composition import Composition


def components_of(config: Config) -> dict[str, str]:
    """What a rule file's header records."""
    return {
        "parser": config.parser,
        "extractor": config.extractor,
        "knowledge": ",".join(config.knowledge),
        "memory": config.memory,
    }


def knowledge_used_by(rules: RuleSet, composition: Composition) -> KnowledgeChain:
    return composition.perception.knowledge.needed_for(templates_in([*rules.clauses, *rules.constraints]))


def with_training_record(rules: RuleSet, pinned: RuleSet, composition: Composition) -> RuleSet:
    """Add what the rules' knowledge sources fitted, and the predicates and commands that training met.

    The checker does not take those for slips. A pinned clause's may be slips, so they are left out.
    """
    pinned_texts = set(map(str, pinned.clauses))
    learned = [clause for clause in rules.clauses if str(clause) not in pinned_texts]
    heads = {clause.head.template for clause in learned}
    return replace(
        rules,
        predicates=pinned.predicates.union(templates_in(learned)) - composition.predicates - rules.derived,
        commands=pinned.commands | rules.pruned | (heads - rules.derived),
        fitted=knowledge_used_by(rules, composition).save(),
    )


def with_components_of(rules: RuleSet, config: Config) -> Config:
    """A rule file's own components stand wherever the user names none."""
    source = config.rules or config.pin
    try:
        merged = Config.of(rules.components, config)
    except NestaError as error:
        raise NestaError(f"{source}, in its header: {error}") from error
    if (wanted := rules.components.get("extractor", merged.extractor)) != merged.extractor:
        raise NestaError(
            f"{source}: these rules use the facts of the extractor '{wanted}', "
            f"not '{merged.extractor}'. Leave out --extractor, or change the file's header."
        )
    if "extractor" in merged.model_fields_set:
        return merged
    return Config.of(merged, extractor=_fitting_extractor(rules, merged.extractor))


def _fitting_extractor(rules: RuleSet, default: str) -> str:
    """The one that declares most of the rules' predicates. Rules pasted from the paper have no header."""
    used = templates_in([*rules.clauses, *rules.constraints])

    def fit(listing: Listing) -> tuple[int, int, bool]:
        try:
            declared: Collection[Template] = getattr(listing.load(), "predicates", ())
        except NestaError:  # A plugin that cannot load is no candidate, and says why when it is named.
            declared = ()
        known = [template for template in used if is_declared(template, declared)]
        # Where a name also has a form that the rules pass over, they were likely written for other facts.
        passed_over = [other for other in declared if other not in used and other.verb in dict(known)]
        return len(known), -len(passed_over), listing.offer.name == default

    return max((listing for listing in catalog().listings if listing.kind == "extractor"), key=fit).offer.name
