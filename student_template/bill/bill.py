"""Split the bill: work out the tip, the total and what each person pays.

Write your code under each step, and run the file after each one.
Check your work with:  playgrade check bill
"""

# Step 1. Ask for the bill, the tip in percent and the number of people, in that order.
#         input gives text, so turn each answer into a number.


# Step 2. Work out the tip, the total and each person's share.


# Step 3. Print the three amounts, in that order.
