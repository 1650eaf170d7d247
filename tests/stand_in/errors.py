"""Refusals, in the shape that Telegram gives them."""

from http import HTTPStatus


class ApiError(Exception):
    """A refused call. `violation` marks those that a correct bot would never have made."""

    def __init__(self, status, reason="", *, violation=False, **parameters):
        phrase = HTTPStatus(status).phrase
        super().__init__(f"{phrase}: {reason}" if reason else phrase)
        self.status, self.violation, self.parameters = status, violation, parameters

    @property
    def body(self):
        body = {"ok": False, "error_code": self.status, "description": str(self)}
        return body | {"parameters": self.parameters} if self.parameters else body


def require(condition, reason):
    """Refuse the call as the bot's own fault unless the condition holds."""
    if not condition:
        raise ApiError(400, reason, violation=True)


def too_many_requests(seconds):
    return ApiError(429, f"retry after {seconds}", retry_after=seconds)
