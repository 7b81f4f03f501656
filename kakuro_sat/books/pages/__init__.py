"""The parts of a book. Each is a function that returns ReportLab flowables."""
