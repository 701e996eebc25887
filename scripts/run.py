"""A runner of commands in this checkout's `.venv`, which it sets up from `requirements.lock` with Python alone."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
programs, stamp = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin"), ROOT / ".venv" / "installed"
wanted = f"{ROOT} {sys.version_info[:2]}".encode() + (ROOT / "requirements.lock").read_bytes()
if not stamp.exists() or stamp.read_bytes() != wanted:
    if not (3, 11) <= sys.version_info < (3, 15):
        sys.exit(f"This needs Python 3.11 to 3.14, not {sys.version.split()[0]}.")
    print("Setting up .venv, which takes a minute.", file=sys.stderr)
    venv.create(ROOT / ".venv", clear=True, with_pip=True, symlinks=os.name != "nt")
    install: list[str | Path] = [programs / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*install, "-r", "requirements.lock", "-e", "."], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=2):
        sys.exit("The set-up failed.")
    stamp.write_bytes(wanted)
os.environ["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
command = sys.argv[1:] or ["csp-puzzles", "--help"]
if os.name == "nt":  # which cannot replace a process
    sys.exit(subprocess.call(command, shell=True))
os.execvp(command[0], command)
