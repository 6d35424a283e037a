"""What the files of both kinds of weights have in common: see core/rating/weights.hpp."""

import os
import struct
import zlib
from pathlib import Path

HEADER_BYTES = 16


def with_header(magic: bytes, body: bytes, version: int = 1) -> bytes:
    return magic + struct.pack("<II", version, zlib.crc32(body)) + body


def write_atomically(path: Path, content: bytes) -> None:
    """Follows a link, and keeps the mode of a file that was there."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def has_magic(path: Path, magic: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(magic)) == magic


def check_output(path: Path, magic: bytes, is_forced: bool) -> None:
    """Before the work, so that it is not done for nothing."""
    if path.exists() and not path.is_file() or not os.access(path.resolve().parent, os.W_OK):
        raise ValueError(f"cannot write {path}")
    if not is_forced and path.exists() and path.stat().st_size and not has_magic(path, magic):
        raise ValueError(f"{path} is a file of another kind: give --force to replace it")
