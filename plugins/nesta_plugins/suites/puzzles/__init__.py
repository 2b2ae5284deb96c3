"""Forty-eight small model-written games, each with a mechanic of its own."""
