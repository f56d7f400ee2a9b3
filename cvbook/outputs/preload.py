"""What the server of `processes.py` does once, for all its forks."""

import gc
import signal
from importlib import import_module

signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command stops us itself
gc.set_threshold(200_000)  # as the command does

for module in ("sphinxext.extension", "outputs.writing", "outputs.site"):
    for name in import_module(f"cvbook.{module}").EXTENSIONS:
        import_module(name)
for name in import_module("sphinx.application").builtin_extensions:
    import_module(name)
