"""The `gridplay` command: `level` and `board`, and what they share. No API is promised here."""
