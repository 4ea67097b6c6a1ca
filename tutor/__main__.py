"""The entry point of the `tutor` command, and of `python -m tutor`."""

from tutor.cli.app import main

__all__ = ["main"]

if __name__ == "__main__":
    main()
