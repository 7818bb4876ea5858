import gc
import sys


def main() -> None:
    gc.set_threshold(500_000)  # the imports make many objects, and nearly no garbage
    try:
        from et_sql import cli
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    try:
        cli.main()
    finally:
        gc.freeze()  # so that Python does not look through them all again as it ends


if __name__ == "__main__":
    main()
