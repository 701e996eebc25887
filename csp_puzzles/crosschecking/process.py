"""The running of another program within bounded time and memory, with no process left behind."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from csp_puzzles.core.errors import InputError, one_line, quoted

MAX_OUTPUT = 4 * 2**20
_ERROR_TAIL, _CHUNK, _POLL_SECONDS = 2000, 2**16, 0.01


class MisbehavedError(Exception):
    """A fault of the solver's process. `kind` is `crash`, `malformed` or `timeout`."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind, self.detail = kind, detail


class Process:
    """One running process of the solver, in a process group of its own."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            hint = " (give its words one by one, with no quotes around them all)" if " " in command[0] else ""
            raise InputError(f"the solver {quoted(command[0], 80)} cannot be started: {error.strerror}{hint}") from None
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._stdin, self._stdout, self._stderr = self._child.stdin, self._child.stdout, self._child.stderr
        self._errors = b""
        os.set_blocking(self._stdin.fileno(), False)

    def exchange(self, request: bytes, timeout: float, one_line_only: bool) -> bytes:
        """Send the request, and return the reply: the first line, or else all that it prints until it exits."""
        end, reply = time.monotonic() + timeout, bytearray()
        with selectors.DefaultSelector() as selector:
            selector.register(self._stdin, selectors.EVENT_WRITE)
            selector.register(self._stdout, selectors.EVENT_READ)
            selector.register(self._stderr, selectors.EVENT_READ)
            while not (one_line_only and b"\n" in reply.lstrip()):
                if time.monotonic() > end:
                    unread = ", and had not read its input" if request else ""
                    flush = " (it must read one line, print one line and flush)" if one_line_only else ""
                    raise MisbehavedError("timeout", f"no reply within {timeout:g} s{unread}{flush}")
                # Its exit ends the reply, not the end of the pipe, which a child of its own may hold open.
                exited = self._child.poll() is not None
                events = selector.select(0 if exited else _POLL_SECONDS if selector.get_map() else 0.001)
                for key, _ in events:
                    if key.fileobj is self._stdin:
                        if not (request := self._send(request)):
                            selector.unregister(self._stdin)
                            if not one_line_only:
                                self._stdin.close()
                    elif not (chunk := os.read(key.fd, _CHUNK)):
                        selector.unregister(key.fileobj)
                    elif key.fileobj is self._stdout:
                        reply += chunk
                    else:
                        self._errors = (self._errors + chunk)[-_ERROR_TAIL:]
                if len(reply) > MAX_OUTPUT:
                    raise MisbehavedError("malformed", f"it printed more than {MAX_OUTPUT // 2**20} MB")
                if exited and not any(key.fileobj is self._stdout for key, _ in events):
                    if self._child.returncode or one_line_only:
                        raise MisbehavedError("crash", self._exit_message())
                    break
        return bytes(reply)

    def _send(self, request: bytes) -> bytes:
        try:
            return request[os.write(self._stdin.fileno(), request) :]
        except BrokenPipeError:
            return b""

    def _exit_message(self) -> str:
        code, lines = self._child.returncode, self._errors.decode(errors="replace").strip().splitlines()
        how = f"it was killed by signal {-code}" if code < 0 else f"it exited with status {code}"
        return f"{how}: {one_line(lines[-1])[:300]}" if lines else how

    def kill(self) -> bool:
        """End the process and its children, and return whether any child had outlived it."""
        exited, found = self._child.returncode is not None, False
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
            found = True
        return exited and found

    def close(self) -> bool:
        outlived = self.kill()
        self._child.wait()
        for pipe in self._stdin, self._stdout, self._stderr:
            pipe.close()
        return outlived
