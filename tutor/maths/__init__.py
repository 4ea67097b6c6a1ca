"""Text to tree, tree to number, tree to text."""
