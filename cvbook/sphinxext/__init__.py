"""Markup and formulas, the driver, and all that reaches inside Sphinx."""
