"""The workbench: a local page, and the server behind it."""
