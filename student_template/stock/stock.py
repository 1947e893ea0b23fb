"""Stock report.

Run it with:           python stock.py moves.csv report.csv
Check your work with:  playgrade check stock
"""


def main():
    """Read the moves, write the report, and print the items that have run out."""


if __name__ == "__main__":
    main()
