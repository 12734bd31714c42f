"""`gridplay board`: reads a race game as people save it, and reports its odds."""
