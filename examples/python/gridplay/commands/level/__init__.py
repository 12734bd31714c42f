"""`gridplay level`: checks the levels in an editor's files for the door exploit.

1. `options` gives each file of the run its settings.
2. `formats` reads a file as drawings: the named shapes of `geometry`.
3. `roles` says what those names stand for, and paints a level for each way to read them.
4. `check` asks whether it is safe, which doors are at fault, how, and what to do.
5. `report` tells the user.

`setup` lists what `roles` guessed, and writes that and the accepted doors into gridplay.toml.
"""
