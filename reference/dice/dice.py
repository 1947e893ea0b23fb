"""Over or under seven: bet on the total of two dice."""

import random

print("I will roll two dice. Will their total be under seven, just seven, or over seven?")
bet = input("Your bet (under, seven or over): ")

# Each die is rolled by itself. randint includes both of its ends.
first = random.randint(1, 6)
second = random.randint(1, 6)
total = first + second
print(f"The dice show {first} and {second}, so the total is {total}.")

# Exactly one bet is right for each total.
if total < 7:
    winning_bet = "under"
elif total > 7:
    winning_bet = "over"
else:
    winning_bet = "seven"

if bet == winning_bet:
    print("You win!")
else:
    print("You lose.")
