"""`cvbook grade`: marks submitted notebooks. `command.py` is its order."""
