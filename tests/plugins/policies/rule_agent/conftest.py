from sweeping import own_catalog  # noqa: F401
