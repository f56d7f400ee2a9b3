"""All that runs inside a page's kernel. `session.py` starts it."""
