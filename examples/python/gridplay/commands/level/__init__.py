"""`gridplay level`: checks the levels in an editor's files for the door exploit.

`reading` turns a file into drawings of named features, `picking` turns a drawing into a level by
those names, `verdict` asks the library about it, and `report` and `picture` tell the user.
"""
