import sys


def main() -> None:
    try:
        from csp_puzzles.cli import run

        run()
    except KeyboardInterrupt:  # before a command has begun
        sys.exit(130)


if __name__ == "__main__":
    main()
