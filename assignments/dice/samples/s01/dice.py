import random

print("Bet under, seven or over. Match the total of 2 dice to win, or else you lose.")
name = input("Your name: ")
again = "y"
while again == "y":
    bet = input("Bet? ").strip().lower()
    total = 0
    for number in (1, 2):
        die = random.choice([6, 5, 4, 3, 2, 1])
        print(f"Die {number}: {die}")
        total += die
    side = "under" if total < 7 else "over" if total > 7 else "seven"
    print(f"Total {total}: that is {side}.", name, "WON!" if side == bet else "LOST.")
    again = input("Play again to win more? (y/n) ")
