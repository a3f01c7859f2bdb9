"""Line breaks for Chinese text. Textual breaks only at spaces, and Chinese has none."""

from __future__ import annotations

import re

import rich._wrap

WIDE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
OPENING = "《〈（「『【“‘"
CLOSING = "》〉）」』】”’，。、；：？！…·"
# The end of one of these, alone on a line, would read as the opposite answer.
ANSWERS = "不是|不知道"
# A Chinese character or a run of anything else, with the punctuation that must stay beside it.
WORD = re.compile(rf"\s*[{OPENING}]*(?:{ANSWERS}|[^\s{WIDE}]+|\S)[{CLOSING}]*\s*")


def break_between_characters() -> None:
    """Every widget wraps by this one pattern of Rich's, for which there is no setting."""
    rich._wrap.re_word = WORD
