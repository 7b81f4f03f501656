"""The entry point, for `kakuro-sat` and `python -m kakuro_sat` alike."""

import gc
import sys


def main() -> None:
    # Imports and formulas make many objects and few cycles, so frequent collections only cost.
    gc.set_threshold(100_000)
    try:
        from kakuro_sat.cli import run

        run()
    except KeyboardInterrupt:  # also while the imports are still running
        sys.exit(130)
    finally:
        gc.freeze()  # spares the last collection too


if __name__ == "__main__":
    main()
