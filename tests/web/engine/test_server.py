import json
import os
import re
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

import kakuro_sat
from kakuro_sat import dumps, loads, repair
from kakuro_sat.web import questions
from tests.support import CASES, TINY, TWOFOLD, UNBALANCED, loose_draft, run


def send(server, name, body, headers=None):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", f"/api/{name}", body, headers or {})
    return connection


def ask(server, name, body, headers=None):
    connection = send(server, name, body, headers)
    response = connection.getresponse()
    answer = response.status, json.loads(response.read())
    connection.close()
    return answer


def about(text, **more):
    return json.dumps({"puzzle": json.loads(dumps(loads(text), "json")), **more})


def test_only_its_own_page_is_answered(server):
    assert (
        ask(server, "verdict", about(TINY), {"Origin": server.url.strip("/")})[1]["verdict"]
        == "unique"
    )
    for headers in {"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}:
        assert ask(server, "verdict", about(TINY), headers)[0] == 403


def test_bad_requests_get_clear_refusals(server):
    assert ask(server, "read", b"", {"Content-Length": str(2**25)})[0] == 413
    assert ask(server, "shell", b"")[0] == 404
    for body in "", "[]", "{}", '{"puzzle": 3}', "[" * 9999:
        assert ask(server, "verdict", body)[0] == 400
    status, answer = ask(server, "read", __file__)
    assert status == 400
    assert "not recognised" in answer["error"]


def test_abandoned_questions_make_way(server):
    # Far more slow questions than workers. Each would keep one for half a minute.
    slow = about(loose_draft(60), by="sums")
    connections = [send(server, "repair", slow) for _ in range(12)]
    assert ask(server, "read", TINY)[0] == 200
    for connection in connections:
        connection.close()
    assert ask(server, "verdict", about(TINY))[1]["verdict"] == "unique"


def test_a_port_in_use(server):
    done = run("serve", "--no-browser", "--port", server.port)
    assert done.returncode == 2
    assert f"port {server.port}: it is in use" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_ctrl_c_leaves_no_worker(start_server):
    server = start_server()
    busy = send(server, "repair", about(loose_draft(60), by="sums"))
    ask(server, "verdict", about(TINY))
    workers = [
        stat.parent
        for stat in Path("/proc").glob("[0-9]*/stat")
        if parent_in(stat) == server.process.pid
    ]
    assert len(workers) >= 4
    assert server.stop() == "interrupted\n"
    busy.close()
    assert server.process.returncode == 130
    assert not any(map(os.path.exists, workers))


def parent_in(stat):
    try:
        return int(stat.read_text("utf-8").rpartition(")")[2].split()[1])
    except OSError:
        return None


def test_the_machines_own_settings_do_not_matter(start_server, monkeypatch, tmp_path):
    script = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    (tmp_path / "sitecustomize.py").write_text(script)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("WEB_CONCURRENCY", "")
    connection = HTTPConnection("127.0.0.1", start_server().port, timeout=60)
    connection.request("GET", "/main.js")
    assert connection.getresponse().getheader("content-type").startswith("text/javascript")


def test_a_repair_that_takes_all_its_time_ends_before_the_deadline(monkeypatch):
    allowed = []

    def noted(*arguments, timeout):
        allowed.append(timeout)
        return repair(*arguments)

    monkeypatch.setattr(kakuro_sat, "repair", noted)
    assert questions.answer("repair", about(TWOFOLD, by="givens").encode())[0] == 200
    # A repair may take its time twice: once to search, and once to prove.
    assert 2 * sum(allowed) <= questions.QUESTIONS["repair"].seconds


def test_no_message_names_a_flag_or_a_command(server):
    texts = [path.read_bytes() for path in CASES.glob("*.*")] + [b"# a Kapenta\n" + TINY.encode()]
    replies = [ask(server, "read", text)[1] for text in texts]
    replies.append(ask(server, "complete", about(UNBALANCED, grade=None, seed=0))[1])
    said = [
        text for reply in replies for text in [reply.get("error", ""), *reply.get("warnings", ())]
    ]
    assert not [text for text in said if re.search(" --[a-z]|`", text)]
    assert "cannot hold together" in said[-1]
