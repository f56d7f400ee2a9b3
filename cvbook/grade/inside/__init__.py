"""Runs in a submission's kernel, which itself runs none of its code.

The kernel loads the book's checkers and watches a copy of itself (a fork),
which runs the statements. Each check runs in a copy of that copy.
"""
