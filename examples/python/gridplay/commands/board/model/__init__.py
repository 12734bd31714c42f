"""What the files say, the board that they make, and the library's answers about it."""
