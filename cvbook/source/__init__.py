"""Parses the pages, and refuses what would get round the checks."""
