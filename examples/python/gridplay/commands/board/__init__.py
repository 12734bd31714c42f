"""`gridplay board`: reads a race game as people save it, and reports its odds.

1. `read` turns a file of any format into a sheet of jumps and rules.
2. `model` checks the sheet, and asks the library for the odds or for a tuned board.
3. `report` tells the user.
"""
