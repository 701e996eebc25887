"""A `csp-puzzles edit` process, started as a user starts it, and an HTTP client for it."""

import http.client
import json
import os
import signal
import time
from urllib.parse import urlsplit

import psutil

from tests.support import start

# A 7 is a board that no solver ever finishes, at no cost; and it tells which process is stuck on it.
RULES = """
import os, pathlib, time
from csp_puzzles import Count, Genre, Value

def clue(board, cell, number):
    if number == 7:
        pathlib.Path(__file__).with_name(f"stuck-{os.getpid()}").touch()
        time.sleep(600)
    if number == 8:
        raise ValueError("no eights")
    if number == 9:
        return [Value(lambda shaded: 1 // (0 in shaded), 1)]
    return [Count(board.neighbours[cell], number)]

GENRE = Genre("beside", words="A number counts the shaded cells beside it.", numbers=range(4), clue=clue)
"""


def wait_for_file(folder, pattern):
    for _ in range(2000):
        for path in folder.glob(pattern):
            return path
        time.sleep(0.01)
    raise AssertionError(f"no {pattern} was written")


class Desk:
    def __init__(self, folder, *args, **environment):
        """Start a desk whose drafts, and anything else in the user's home, go into this folder."""
        environment |= {"HOME": str(folder), "XDG_DATA_HOME": str(folder)}
        self.folder, self.process = folder, start("edit", *args, env=os.environ | environment)
        self.address = self.process.stdout.readline().rstrip("\n")
        assert self.address, self.process.stderr.read()
        _, self.host, self.path, *_ = urlsplit(self.address)

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.host, timeout=20)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers

    def do(self, what, **keys):
        return self.request("POST", f"{self.path}do", json.dumps({"do": what, **keys}))[:2]

    def events(self):
        """Return all the parts of the desk's state, as they stand."""
        connection = http.client.HTTPConnection(self.host, timeout=20)
        connection.request("GET", f"{self.path}events")
        with connection.getresponse() as response:
            return json.loads(response.readline().removeprefix(b"data: "))

    @property
    def children(self):
        return [child.pid for child in psutil.Process(self.process.pid).children(recursive=True)]

    def stop(self):
        """Send Ctrl-C, and return the exit status and all that the desk said."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        errors = self.process.communicate(timeout=20)[1]
        return self.process.returncode, errors
