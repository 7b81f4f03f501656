"""The game in a browser. The workbench shares `static/`, and `page.py` puts it in one file."""
