"""What the files of both kinds of weights have in common: see core/rating/weights.hpp."""

import struct
import zlib
from pathlib import Path

VERSION = 1


def with_header(magic: bytes, body: bytes) -> bytes:
    return magic + struct.pack("<II", VERSION, zlib.crc32(body)) + body


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(path.name + ".part")
    draft.write_bytes(content)
    draft.replace(path)


def has_magic(path: Path, magic: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(magic)) == magic
