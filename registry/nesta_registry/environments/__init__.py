"""Importing this package registers every suite with Gymnasium, as `nesta/NAME-v0`."""

import gymnasium

from nesta_registry.config.settings import Config
from nesta_registry.discovery.catalog import catalog


def register_suites() -> None:
    """Register the suites that are not registered yet, such as those of a plugin that was added since."""
    for listing in catalog().listings:
        name = listing.offer.name
        id_ = f"nesta/{name}-v0"
        # The games of the suite `gymnasium` are in Gymnasium already.
        if listing.kind == "suite" and name != "gymnasium" and id_ not in gymnasium.registry:
            gymnasium.register(
                id_,
                entry_point=f"{__name__}.suite_env:SuiteEnv",
                max_episode_steps=Config.model_fields["max_steps"].default,
                kwargs={"suite": name},
            )


register_suites()
