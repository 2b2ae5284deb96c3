"""The suite `scienceworld`."""
