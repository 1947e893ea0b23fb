"""High or low: the computer holds a secret, and says which way each guess is off.

Write your code under each step, and run the file after each one.
Check your work with:  playgrade check highlow
"""

# Step 1. Import random, and pick a secret whole number from 0 to 100.


# Step 2. Greet the player and explain the game.


# Step 3. In a loop, read a guess and count it. Allow a fixed number of guesses, from 7 to 20.


# Step 4. If the guess is right, tell how many guesses the player made and end the game.
#         If it is wrong, say whether it is too high or too low.


# Step 5. When the guesses run out, tell the secret.
