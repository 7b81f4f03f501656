"""Open whatever a user gives: text, a workbook, a picture or a PDF.

`formats/` reads text and workbooks, and `scanning/` reads pictures. This layer stands above both
and chooses between them.
"""
