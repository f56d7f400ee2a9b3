"""A translated page: its own prose, put round the original's cells."""
