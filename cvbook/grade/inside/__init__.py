"""Runs in a submission's watcher, a process that runs none of its code.

The watcher loads the book's checkers and makes a copy of itself (a fork). That
runner confines itself and runs the statements. Each check runs in a copy of
the runner.
"""
