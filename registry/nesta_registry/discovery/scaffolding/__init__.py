"""Starts a new plugin from a template of its kind."""
