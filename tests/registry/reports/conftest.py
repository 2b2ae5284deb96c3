from pathlib import Path

import pytest

from nesta_registry import use_plugin
from nesta_registry.discovery.catalog import catalog


@pytest.fixture(scope="module")
def cliffs():
    """The settings of a quick run with the plugin `cliffs.py`, which is in use meanwhile."""
    catalog.cache_clear()
    use_plugin(Path(__file__).with_name("cliffs.py"))
    yield {"suite": "cliffs", "policy": "told", "extractor": "none", "knowledge": "none", "checker": "none"}
    catalog.cache_clear()
