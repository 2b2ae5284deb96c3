"""The tools around a run: check, explain, play, parse and doctor."""
