"""Part 1: the computer holds a secret, and the player has five tries to guess it.

Write your code under each step, and run the file after each one.
Check your work with:  playgrade check project1
"""

# Step 1. Import random, and pick a secret whole number from 1 to 10.
#         random.random() gives a fraction that is at least 0 and below 1. How can you stretch it?


# Step 2. In a loop, read a guess with input() and convert it with int().


# Step 3. If the guess is right, print a message and end the game.


# Step 4. If it is wrong, work out its distance from the secret and print the handout's hint.


# Step 5. After five wrong guesses, say that the game is lost. A winner must not see this message.
