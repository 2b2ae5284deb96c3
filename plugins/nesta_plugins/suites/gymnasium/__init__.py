"""The suite `gymnasium`."""
