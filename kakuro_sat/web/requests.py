"""Check a request's JSON, and turn it into the arguments of the function that answers it.

That function's annotations are the request's shape. For `_sums(puzzle: Puzzle, run: str)`, the
request must have a puzzle under "puzzle" and a string under "run". A missing key counts as null.
Nothing of another shape gets past this module, so a TypeError beyond it is a bug of ours.
"""

import json
from collections.abc import Callable
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.highlights import named
from kakuro_sat.core.puzzle import Puzzle, with_remarks
from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.reading.puzzles import read_text
from kakuro_sat.reports import Json
from kakuro_sat.scanning.findings import Answer, PageFindings, ScannedPuzzle, Unread

_HOW_TO_SETTLE = 'In Set, correct anything that was misread, or press "It is right".'
# The records that the page may be given and hand back. Each travels with its name under "kind".
_RECORDS: dict[str, type] = {
    kind.__name__: kind for kind in (PageFindings, ScannedPuzzle, Answer, Unread, Doubt, Note, Cell)
}


def parsed(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("the request is malformed: it is not JSON") from None


def arguments_for(function: Callable[..., object], data: object, **ours: object) -> Json:
    """The checked values for the parameters of a function or a record, from `ours` or the data."""
    if not isinstance(data, dict):
        raise InputError("the request is malformed: an object is missing")
    data = data | ours
    kinds = {name: kind for name, kind in get_type_hints(function).items() if name != "return"}
    return {name: _checked(data.get(name), kind, name) for name, kind in kinds.items()}


def _checked(value: object, kind: Any, name: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:
        return None if value is None else _checked(value, parts[0], name)
    if origin is Literal:
        if value in parts:
            return value
    elif origin in (list, tuple):
        if isinstance(value, list):
            return origin(_checked(item, parts[0], name) for item in value)
    elif isinstance(value, kind):
        return value
    elif isinstance(value, dict):
        if kind is Puzzle:
            return _puzzle(value)
        record = _RECORDS.get(str(value.get("kind")))
        if record and issubclass(record, kind):
            return record(**arguments_for(record, value))
    raise InputError(f'the request is malformed: "{name}" is missing, or of the wrong kind')


def _puzzle(data: Json) -> Puzzle:
    """A puzzle in our json format, with the doubts about its reading that are not yet settled."""
    listed = _checked(data.pop("doubts", []), list[object], "doubts")
    doubts = [_doubt(**arguments_for(_doubt, one)) for one in listed]
    return with_remarks(read_text(json.dumps(data), "json"), doubts)


def _doubt(cell: str | None, text: str) -> Doubt:
    places = named(cell or "")
    return Doubt(places[0].cell if places else None, text, _HOW_TO_SETTLE)


def to_hand_back(value: object) -> object:
    """A record as JSON, which a later request can carry."""
    if isinstance(value, Puzzle):
        return as_data(value)
    kind = type(value)
    if kind in _RECORDS.values():
        fields = {name: to_hand_back(getattr(value, name)) for name in get_type_hints(kind)}
        return {"kind": kind.__name__, **fields}
    if isinstance(value, list | tuple):
        return list(map(to_hand_back, value))
    return value
