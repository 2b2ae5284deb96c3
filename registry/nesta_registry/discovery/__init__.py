"""Finding, describing, scaffolding and checking plugins."""
