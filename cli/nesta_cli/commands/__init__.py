"""One module per command. Each defines `command`, and imports what is slow lazily."""
