"""`gridplay level`: checks the levels in an editor's files for the door exploit.

1. `flags` and `config` give each file of `inputs` its `settings`.
2. `formats` reads a file as `drawing`s: shapes on a `lattice`, each with its `names`.
3. `picking` says what those names stand for, and `survey` refuses a run in which one is missing.
4. `layout` paints them as a `level`, and `game` puts that as the library takes it.
5. `verdict` asks whether it is safe, and `advice` which doors are at fault, how, and what to do.
6. `report`, `json_report` and `pictures` tell the user.
"""
