"""The full-screen game. Nothing outside this package imports Textual."""

from __future__ import annotations

import os

# With the kitty protocol on, a phrase committed at once by a Chinese input method arrives garbled.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# A change that just misses one of Textual's updates waits for the next, so keep them close.
os.environ.setdefault("TEXTUAL_FPS", "2000")
