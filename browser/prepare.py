"""Runs in Pyodide while the site is built, since bytecode must come from the Python that runs it.

Compiling modules is most of the time that the engine takes to start. So this asks the engine a few
questions, and writes bytecode for every module that they load. It also writes what the page needs
to draw a board, so that the page need not wait for the engine.
"""

import json
import py_compile
import sys
from pathlib import Path

BUILD = Path("/build")
STANDARD_LIBRARY = next(entry for entry in sys.path if entry.endswith(".zip"))
AS_WRITTEN, WITHOUT_DOCSTRINGS = 0, 2  # Python's levels of optimization


def ask_everything():
    from kakuro_sat.web import questions

    start = questions.start(None)
    questions.answer("read", b"X 4\\ 6\\\n\\3 . .\n\\7 . .")
    request = {"puzzle": start["example"], "format": "html", "blanks": True}
    for name in "verdict", "confirm", "diagnose", "review", "write", "certificate":
        status, _, content = questions.answer(name, json.dumps(request).encode())
        if status != 200:
            sys.exit(f"the engine cannot answer '{name}' in Pyodide: {content}")
    for module in "making.complete", "making.generate", "making.repair", "logic.hint":
        __import__(f"kakuro_sat.{module}")
    return start


def replace_by_bytecode(source, optimize):
    """Both would be too much to download."""
    name = source.relative_to(BUILD).as_posix().partition("/")[2]
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, source.with_suffix(".pyc"), name, True, optimize, unchecked)
    source.unlink()


def main():
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(BUILD / "engine"))
    (BUILD / "start.json").write_text(json.dumps(ask_everything()))
    files = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}
    for file in map(Path, files):
        if file.suffix != ".py":
            continue
        if file.is_relative_to(STANDARD_LIBRARY):
            source = BUILD / "python_stdlib" / file.relative_to(STANDARD_LIBRARY)
            replace_by_bytecode(source, WITHOUT_DOCSTRINGS)
        elif file.is_relative_to(BUILD):
            replace_by_bytecode(file, AS_WRITTEN)


main()
