"""The reader that every format of rows and cells shares.

Every line is accounted for. It is a row, a size, a note, a comment or a rule; or it cannot be a
row, and is passed over with a warning; or the text is refused.
"""
