import os
import signal
import subprocess

import pytest

from tests.support import COMMAND


class Server:
    def __init__(self, *arguments, port=0):
        pytest.importorskip("uvicorn")
        words = [*COMMAND, "serve", *map(str, arguments), "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().split()[4]
        self.port = int(self.url.strip("/").rpartition(":")[2])

    def stop(self):
        """Ctrl-C. Gives what it wrote to standard error."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            return self.process.communicate(timeout=30)[1]


@pytest.fixture(scope="module")
def server():
    started = Server()
    yield started
    started.stop()


@pytest.fixture
def start_server():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()
