"""The site, the PDF and the notebooks. `render.py` has them made."""
