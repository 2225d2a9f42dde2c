"""A real `semnet app` in a process of its own, and a plain client for it."""

import http.client
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "data"


class Refused(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class Server:
    """Started in `folder`, which is then where its studies go."""

    def __init__(self, folder, *arguments, with_locks=False):
        program = [ROOT / "tests" / "semnet_with_locks.py"] if with_locks else ["-m", "semnet"]
        command = [sys.executable, *program, "app", "--no-browser", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
        self.home = Path(folder) / "semnet-studies"
        self.process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        self.url = urlsplit(self.address)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @contextmanager
    def locked(self, name):
        """Files of this name can't be renamed, if the server was started `with_locks`."""
        (locks := self.home.with_name("locks")).mkdir(exist_ok=True)
        (locks / name).touch()
        yield
        (locks / name).unlink()

    def exchange(self, method, target, body=None, headers=None):
        """The response to a request for `target`, which is sent exactly as it is given."""
        connection = http.client.HTTPConnection(self.url.hostname, self.url.port, timeout=300)
        try:
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            response.content = response.read()
            return response
        finally:
            connection.close()

    def fetch(self, path, method="GET", body=None, /, **query):
        headers = {"Content-Type": "application/json"} if isinstance(body, dict) else {}
        body = json.dumps(body) if headers else body
        target = f"{self.url.path}api/{path}?{urlencode(query)}"
        response = self.exchange(method, target, body, headers)
        if response.status != 200:
            raise Refused(response.status, json.loads(response.content)["error"])
        return response.content

    def ask(self, path, method="GET", body=None, /, **query):
        return json.loads(self.fetch(path, method, body, **query))

    def start(self, **asked):
        return self.ask("start", "POST", asked)["opened"]

    def upload(self, files, **asked):
        """Start a study of these files, given as contents by name."""
        key = os.urandom(4).hex()
        for name, content in files.items():
            self.ask(f"uploads/{key}", "PUT", content, name=name)
        return self.start(upload=key, **asked)

    def edit(self, action, **arguments):
        return self.ask("study/edit", "POST", {"action": action, "arguments": arguments})

    def rows(self, name, /, **query):
        page = self.ask(f"study/rows/{name}", **{"count": 2000, **query})
        return [dict(zip(page["columns"], row, strict=True)) for row in page["rows"]]

    def wait(self, condition):
        """Until the server's status meets the condition."""
        for _ in range(3000):
            if condition(status := self.ask("status")):
                return status
            time.sleep(0.1)
        raise TimeoutError(status)

    def opened(self):
        self.wait(lambda status: not status["opening"])
        return self.ask("study")

    def written(self):
        """The study's folder, once it has all its files."""
        assert not self.wait(lambda status: status["written"] or status["trouble"])["trouble"]
        return Path(self.ask("study")["folder"])
