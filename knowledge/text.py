"""Text that users type: its limits, and when two spellings are the same."""

from __future__ import annotations

import re
import unicodedata

from knowledge.errors import Refusal

MAX_NAME = 200
MAX_QUESTION = 500
HAN = re.compile(r"[一-鿿]")
# Control characters, lone surrogates, spaces of no width, and marks that reverse the text.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def tidy(text: str) -> str:
    """One line of printable text, with single spaces."""
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(CONTROL.sub("", line).split())


def typed(text: str, limit: int, what: str, what_zh: str) -> str:
    if len(text) > limit:
        raise Refusal(
            f"The {what} is longer than {limit} characters.", f"{what_zh}不能超过{limit}个字。"
        )
    line = tidy(text)
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in line):
        raise Refusal(f"The {what} is blank.", f"{what_zh}不能为空。")
    return line


def fold(text: str) -> str:
    """Ignores case, width, extra spaces and a closing question mark."""
    line = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return line.rstrip("? ") or line
