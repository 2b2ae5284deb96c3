"""Plays `.tw-pddl` games, such as ALFWorld's, from their own PDDL and text grammar."""
