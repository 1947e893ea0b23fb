"""Adds up the moves of a store's items, and reports the stock of each."""

import csv
import sys


def read_stock(path):
    """The sum of the changes for each item."""
    stock = {}
    with open(path, newline="") as file:
        for move in csv.DictReader(file):
            item = move["item"].lower()
            stock[item] = stock.get(item, 0) + int(move["change"])
    return stock


def write_report(path, stock):
    with open(path, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["item", "stock"])
        writer.writerows(sorted(stock.items()))


def main():
    if len(sys.argv) != 3:
        sys.exit("Usage: python stock.py MOVES REPORT")
    try:
        stock = read_stock(sys.argv[1])
    except FileNotFoundError:
        sys.exit("There is no such file.")
    except ValueError:
        sys.exit("A change is not a whole number.")
    write_report(sys.argv[2], stock)
    for item in sorted(stock):
        if stock[item] <= 0:
            print("Run out:", item)


if __name__ == "__main__":
    main()
