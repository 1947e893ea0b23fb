"""Playgrade's command line, for use from a checkout: `python grade.py --help`."""

from grader.cli.main import main

if __name__ == "__main__":
    main()
