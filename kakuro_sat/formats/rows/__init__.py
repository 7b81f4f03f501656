r"""The reader of rows and cells, which `grid`, `table`, `commas`, `filled` and `upc` share.

People type grids in an editor, paste them from Markdown and save them from spreadsheets, and they
leave titles, labels and page numbers around them. This package finds the grid in such a text. It
accounts for every line: a line is read, or is a comment, or cannot be a row and is passed over
with a note. Any other is a doubt or an error, since a row lost in silence makes another puzzle.

The grammar
-----------

    text      = table, {table}
    table     = {other}, [size], {other}, [column labels], row, {row}, [column labels], {other}
    size      = rows and columns, as `3 4`, `3x4` or on two lines; or one number, for a square
    row       = [row label], cell, {separator, cell}, [row label], [comment]
    separator = `|`, a tab, `;`, `,`, spaces, or nothing at all; the same in every row
    other     = a line that cannot be a row, such as a title

Blank lines, header lines (`# title: Monday`), comments (`# a remark`) and rules (`+---+---+`) may
stand anywhere. `cells.py` says what a cell looks like.

The grammar is ambiguous. `#` is a block or starts a comment, `3 4` is a size or two digits, and
`1 2 3` labels the columns or is a row of a fill. A mistyped row must also count as a row, so that
it gets its error. So the order of the decisions matters.

The order of decisions
----------------------

1. `several.py` cuts a text of several puzzles into one for each. The rest concerns one puzzle.
2. `fields.py` drops the rules, chooses the separator, and splits each line into fields.
3. `table.py` finds the usual width, sets the comments aside (`comments.py`), and says which lines
   are surely rows. Each later step takes lines out of its `Table`.
4. `size.py` takes the size from the numbers above those rows.
5. `extent.py` drops the column labels, and settles the first row and the last.
6. `other_text.py` refuses a text that is no grid at all.
7. `shape.py` trims a spreadsheet's padding, and checks that the rows make the promised rectangle.
8. `squares.py` turns the fields into squares.

`finding.py` runs steps 2 to 7. If lines start with a count (`labels.py`), it runs them again
without the count, and chooses between the two tables.

    Monday's puzzle         passed over with a note (step 5)
    3 4                     the size (step 4)
    X   3\  8\  X           surely a row (step 3)
    \4  .   .   7\  # top   a row, whose comment is cut off (step 2)
    \14 .   o   .           a row as well, so that the `o` is reported
"""
