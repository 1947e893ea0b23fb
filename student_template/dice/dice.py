"""Over or under seven: bet on the total of two dice.

Write your code under each step, and run the file after each one.
Check your work with:  playgrade check dice
"""

# Step 1. Import random, and ask for the bet: under, seven or over.


# Step 2. Roll two dice. Show both, and their total.


# Step 3. Tell the player "You win" or "You lose".
