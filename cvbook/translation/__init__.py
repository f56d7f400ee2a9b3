"""A translated edition: its own prose, put round the original's code."""
