"""Part 2: the player thinks of a number from 1 to 10, and the computer has three attempts to find it.

Write your code under each step, and run the file after each one.
Check your work with:  playgrade check project1
"""

# Step 1. Keep the lowest and the highest number that is still possible in two variables.


# Step 2. In a loop, show a guess from the middle of those numbers.
#         Ask whether it is too big, too small or correct, and tell the player what to type.


# Step 3. If it is correct, end the game.


# Step 4. If it is not, which numbers are still possible? Change one of your two variables.


# Step 5. Stop after three attempts.
