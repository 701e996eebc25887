"""The command line's entry point, with the garbage collector tuned for a short run."""

import atexit
import gc
import sys


def main() -> None:
    try:
        # Objects created by imports live until exit, so collecting them, then or at exit, only costs time.
        gc.disable()
        from csp_puzzles.cli.app import run

        gc.freeze()
        gc.set_threshold(100_000)  # a model is many small tuples, none of them in a cycle
        gc.enable()
        atexit.register(gc.freeze)
        run()
    except KeyboardInterrupt:  # before a command has begun
        sys.exit(130)


if __name__ == "__main__":
    main()
