from pathlib import Path

import pytest

from nesta_registry import use_plugin
from nesta_registry.discovery.catalog import catalog


@pytest.fixture(scope="module")
def cliffs():
    """The settings of a quick run with the plugin `cliffs.py`, which is in use meanwhile."""
    catalog.cache_clear()
    use_plugin(Path(__file__).with_name("cliffs.py"))
    unused = dict.fromkeys(("extractor", "knowledge", "checker", "pruner"), "none")
    # The policy asks no learner, and this one is the quickest to import.
    yield {"suite": "cliffs", "policy": "told", "learner": "clingo", **unused}
    catalog.cache_clear()
