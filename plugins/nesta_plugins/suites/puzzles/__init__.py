"""Twenty-four small model-written games, each with a mechanic of its own."""
