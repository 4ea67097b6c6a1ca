"""Commands and views: the only layer that prints."""
