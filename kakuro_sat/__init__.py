"""Solve Kakuro puzzles, prove them unique, and mend those that are not.

The public API is `__all__`. Each name is loaded on first use, which keeps start-up quick.
"""

import os as _os
from importlib import import_module as _import_module

__version__ = "2.0.0"

with open(_os.path.join(__path__[0], "__init__.pyi"), encoding="utf-8") as _stub:
    _HOMES = {words[3]: words[1] for words in map(str.split, _stub) if words[:1] == ["from"]}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(_import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
