"""Solving as a person does, for explain, hint and grade.

Read marks.py first, for the pencil marks and what a deduction is, and then techniques.py, which
lists the kinds of deduction. Two solvers use that table. deducer.py always takes the easiest
technique, and grade.py measures what it needed. routes.py looks for the shortest argument to the
next digit, and telling.py puts that into words for explain.py and hint.py.
"""
