"""Open whatever a user gives: text, a workbook, a picture or a PDF.

`reading/` reads text and workbooks, and `scanning/` reads pictures. This layer stands above both
and chooses between them.
"""
