"""The commands, a few related ones to a module. `app.COMMANDS` lists them.

The docstring of a function called NAME_command is the text of `tutor NAME --help`.
"""
