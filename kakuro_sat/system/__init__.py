"""Clocks, files, streams and processes. Only this package knows the operating system."""
