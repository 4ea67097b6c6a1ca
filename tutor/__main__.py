"""The `tutor` command."""

import gc


def main() -> None:
    # Start-up makes many objects and no garbage, so collecting during it, or at exit, is waste.
    gc.set_threshold(200_000)
    from tutor.cli.app import run

    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
