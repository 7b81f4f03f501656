"""What programs may rely on: each command's exit code and JSON keys, and every default.

python -m tests.pins > tests/stored/interface-N.json    # once, at a release
"""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import click

import kakuro_sat
from kakuro_sat.cli import main
from tests.running import run

FILES = {
    "one": "3 3\nX 9\\ 11\\\n\\17 . .\n\\3 . .\n",
    "two": "3 3\nX 3\\ 3\\\n\\3 . .\n\\3 . .\n",
    "none": "3 3\nX 3\\ 4\\\n\\4 . .\n\\4 . .\n",
    "blank": "3 3\nX 3\\ X\n\\3 . .\n\\3 . .\n",
    "bad": "3 3\nX 3\\ q\n\\3 . .\n\\3 . .\n",
    "right": "8 9\n1 2\n",
    "wrong": "9 8\n1 2\n",
    "layout": ". .\n. .\n",
    "unsat": "s UNSATISFIABLE\n",
    "gave-up": "s UNKNOWN\n",
}
# The lines of a group run in order, in one folder.
GROUPS = [
    *(
        [f"{command} {file} --json" for file in ("one", "two", "none", "bad")]
        + [f"{command} one --json --timeout 0"]
        for command in ("solve", "verify", "count", "explain", "diagnose", "repair", "tighten")
    ),
    [f"grade {file} --json" for file in ("one", "two", "none", "bad", "one --timeout 0")],
    ["solve two --first --json", "solve one --stats --json", "verify one two none bad --json"],
    ["count two --list --json", "count two --limit 1 --json", "diagnose blank --json"],
    ["check one right --json", "check one wrong --json", "check bad right --json"],
    ["explain one --answer wrong --next --json", "repair two --by givens --json"],
    ["combos --json", "combos 16 2 --json", "combos 16 2 23 3 --json", "combos 1"],
    ["lint one --json", "lint blank --json", "lint bad --json"],
    [
        "export one --uniqueness -o f",
        "decode f unsat --json",
        "decode f gave-up --json",
        "decode f bad --json",
        "export none --uniqueness",
    ],
    *([f"certify {file} -o c --json", "audit c --json"] for file in ("one", "two", "none")),
    ["certify one -o c", "convert two -o c/puzzle.txt --force", "audit c --json", "audit absent"],
    [
        "generate --size 4x4 --seed 1 --json",
        "generate --size 4x4 --count 2 -o batch --json",
        "generate --layout layout --json",
        "generate --size 2x20",
        "generate --size 1x1",
    ],
    ["census layout --digits 3 --json", "census layout --digits 3 --list --json"],
    ["convert one --to json", "convert bad", "render one", "render two --solution"],
    ["render none --solution", "book one -o b.pdf", "book two -o b.pdf", "book none -o b.pdf"],
    ["hint one --json", "hint one --answer wrong --json", "hint two --json", "hint bad"],
    ["complete layout --json", "complete blank --json", "complete none", "complete bad"],
    ["verify one --confirm --json", "diagnose one --answer wrong --json"],
    ["render one -o a.html", "render two -o a.html", "convert one two -o feed"],
    ["render one -o a.png", "scan a.png --json", "scan one", "verify a.png --json"],
    ["render blank -o a.pdf", "scan a.pdf --json"],
    ["verify one --strict", "verify blank --strict", "lint one --strict --json"],
    ["complete layout --add-blocks --json", "complete layout --density 0.7"],
    ["count one two none --json", "export one two none -o formulas", "export one bad -o others"],
    ["certify one two -o proofs --json", "audit proofs --json"],
    ["render one --style press --language de", "render one two --to html -o site"],
    ["book one -o b.pdf --cover c.pdf --no-lessons", "book one -o c.pdf --cover c.pdf"],
    ["serve bad", "no-such-command", "--version"],
]
# Their own keys are cells or techniques.
MAPS = ("open", "wrong", "placed", "removed", "techniques")


def keys(value, path=""):
    yield f"{path}: {type(value).__name__}"
    if isinstance(value, dict) and not path.endswith(MAPS):
        for key, inner in value.items():
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys(inner, f"{path}[]")


def outcomes(lines):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).write_text(text)
        for line in lines:
            done = run(*line.split(), cwd=folder)
            objects = [json.loads(row) for row in done.stdout.splitlines() if row[:1] == "{"]
            found = sorted({key for data in objects for key in keys(data)})
            yield {"run": line, "exit": done.returncode, "keys": found}


def defaults():
    for name in kakuro_sat.__all__:
        thing = getattr(kakuro_sat, name)
        if inspect.isfunction(thing) or dataclasses.is_dataclass(thing):
            for at, p in enumerate(inspect.signature(thing).parameters.values()):
                place = f" at {at}" * (p.kind == p.POSITIONAL_OR_KEYWORD)
                yield f"{name}({p.name}{place})", "" if p.default is p.empty else repr(p.default)
    group = click.Context(main)
    for name in main.list_commands(group):
        command = main.get_command(group, name)
        context = command.make_context(name, [], resilient_parsing=True)
        given = context.meta | context.params  # --force is kept in the first
        for p in command.params:
            value = given[p.name]
            unset = value in (None, ()) or type(value).__name__ == "Sentinel" or value == []
            yield f"kakuro-sat {name} {p.opts[-1]}", "" if unset else repr(value)
            for choice in getattr(p.type, "choices", ()):
                yield f"kakuro-sat {name} {p.opts[-1]} {choice}", "allowed"


if __name__ == "__main__":
    runs = ",\n".join(json.dumps(list(outcomes(group))) for group in GROUPS)
    print(f'{{"defaults": {json.dumps(dict(defaults()), indent=0)},\n"runs": [\n{runs}\n]}}')
