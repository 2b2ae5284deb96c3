"""Where an interrupted run keeps what it has learned."""

import hashlib
import json
from pathlib import Path

from nesta_core.files import cache_folder
from nesta_registry.config.settings import Config
from nesta_registry.runs.digests import content_digest
from nesta_registry.runs.source_code import NoSourceError, sources, versions


def checkpoint_folder(config: Config) -> Path | None:
    """A folder for these settings and this code alone, or None where an edit could go unnoticed."""
    try:
        code = {name: content_digest(path) for name, path in sources(config).items()}
    except NoSourceError:
        return None
    shown = content_digest(config.demonstrations) if config.demonstrations else None
    identity = json.dumps([config.settings(), versions(), code, shown], sort_keys=True)
    return cache_folder("checkpoints") / hashlib.sha256(identity.encode()).hexdigest()[:24]
