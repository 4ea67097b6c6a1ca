"""The content of a course: YAML read into typed structs, rules run step by step, and variants."""
