"""YAML to typed, frozen content."""
