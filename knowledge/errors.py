"""The one exception that users see."""


class Refusal(Exception):
    """Input that cannot be used. The message names the cause, and nothing has changed."""

    def __init__(self, message: str, zh: str = "") -> None:
        super().__init__(message)
        self.zh = zh

    def worded(self, lang: str) -> str:
        return self.zh if lang == "zh" and self.zh else str(self)
