"""Runs a program to its end, for the scripts that test one from outside."""

import subprocess
from pathlib import Path


def output_of(*command: str | Path, folder: Path, code: int = 0) -> str:
    """Standard output and error together. Another exit code than `code` fails the test."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == code, f"exit code {done.returncode}, not {code}:\n{done.stdout}"
    return done.stdout
