"""Composing an agent, running it, and the run folder."""
