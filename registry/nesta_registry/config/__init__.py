"""Settings, their YAML files, and the presets."""
