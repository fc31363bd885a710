"""The real `fapply serve`, on a free port of loopback."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.server.engine import DEADLINE

#: With -P, as with the installed command, a `typing.py` in the working folder is only a file.
FAPPLY = [sys.executable, "-P", "-m", "fapply"]
CHAT = "/v1/chat/completions"


def private_environment(home, **variables):
    """None of the user's settings, models, journal or servers."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FAPPLY_")}
    folders = {f"XDG_{kind}_HOME": str(Path(home, kind.lower())) for kind in ("CONFIG", "DATA", "STATE")}
    return {**inherited, **folders, "FAPPLY_KEEP_WARM": "0", **variables}


def morph(original, snippet, instruction=""):
    content = f"<instruction>{instruction}</instruction>\n<code>{original}</code>\n<update>{snippet}</update>"
    return {"model": "fapply", "messages": [{"role": "user", "content": content}]}


def until(condition):
    deadline = time.monotonic() + DEADLINE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@dataclass
class Server:
    process: subprocess.Popen
    log_file: Path
    port: int = 0

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=DEADLINE)

    def call(self, route, body=None, **headers):
        """The status and the JSON of the reply."""
        content = json.dumps(body) if isinstance(body, dict | list) else body
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", route, content, headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    def jobs(self):
        return self.call("/health")[1]["jobs"]


@contextmanager
def serving(home, *arguments, log="server.log", **variables):
    log_file = Path(home, log)
    command = [*FAPPLY, "serve", "--port", "0", *map(str, arguments)]
    with log_file.open("w") as output:
        environment = private_environment(home, **variables)
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=home, env=environment)
    try:
        server = Server(process, log_file)
        until(lambda: "Serving on" in server.log or process.poll() is not None)
        assert process.poll() is None, server.log
        server.port = int(re.search(r"Serving on .*:(\d+)/v1", server.log)[1])
        yield server
    finally:
        process.terminate()
        process.wait()
