"""Typer commands and Rich views: the only layer that prints."""
