"""The entry point, for `kakuro-sat` and `python -m kakuro_sat` alike."""

import sys


def main() -> None:
    try:
        from kakuro_sat.cli import run

        run()
    except KeyboardInterrupt:  # also while the imports are still running
        sys.exit(130)


if __name__ == "__main__":
    main()
