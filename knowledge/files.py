"""Reading and writing users' files."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from knowledge.errors import Refusal

STORE_NAME = "guesser.sqlite3"
MAX_FILE_BYTES = 500_000_000
# Left to choose among all encodings, the detector reads short GBK files as Thai or Korean.
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def home() -> Path:
    """The folder that holds everything the game stores."""
    if folder := os.environ.get("GUESSER_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("guesser", appauthor=False)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size <= limit and len(content := file.read(limit + 1)) <= limit:
                return content
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None
    raise Refusal(f"{path}: the file is larger than the limit of {limit // 10**6} MB")


def as_text(content: bytes, path: Path) -> io.TextIOWrapper:
    from charset_normalizer import from_bytes

    matches = from_bytes(content, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are meant as that, however well they would read as GBK.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise Refusal(f"{path}: not text in UTF-8, UTF-16, GBK or Windows-1252")
    return io.TextIOWrapper(io.BytesIO(content), match.encoding.replace("utf_8", "utf_8_sig"))


def refuse_overwrite(output: Path, *inputs: Path | None) -> None:
    for path in (*inputs, home() / STORE_NAME):
        if path and output.exists() and path.exists() and output.samefile(path):
            raise Refusal(f"{output}: writing here would overwrite a file that guesser reads")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Writes a whole file, or leaves the old one as it was."""
    special = path.exists() and not path.is_file()
    target = path if special else path.resolve()
    draft = path if special else target.with_name(f".guesser-{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            if not special and target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        if not special:
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from None
    finally:
        if not special and draft.exists():
            draft.unlink()
