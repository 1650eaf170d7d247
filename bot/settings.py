"""What the host can set, in the environment or in `.env`."""

import hashlib
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import Refusal
from bot.wording import say
lazy from recommender import METHODS

URL = r"^https?://\S+$"
SHORTEST_SECRET = 6  # Hiding a mistyped token of a few letters would garble ordinary words.


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TASTEBUD_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        extra="ignore",
        validate_default=False,
        str_strip_whitespace=True,
        allow_inf_nan=False,
    )

    token: SecretStr = SecretStr("")
    api_url: str = Field(default="https://api.telegram.org", pattern=URL)
    api_timeout: float = Field(default=15.0, gt=0)
    home: Path = user_data_path("tastebud")
    database_url: SecretStr = SecretStr("")
    access: Literal["invite", "open"] = "invite"
    wikidata_url: str = Field(default="https://query.wikidata.org/sparql", pattern=f"^$|{URL}")
    send_rate: float = Field(default=30, ge=0)
    starter: bool = True
    method: str = "default"
    webhook_url: str = Field(default="", pattern=f"^$|{URL}")
    webhook_secret: SecretStr = SecretStr("")
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(default=8080, ge=1, le=65535)
    backups: int = Field(default=7, ge=1)

    @field_validator("home", mode="before")
    @classmethod
    def _folder(cls, home: str | Path) -> Path:
        return Path(home).expanduser().absolute() if home else user_data_path("tastebud")

    @field_validator("token", "webhook_secret", mode="before")
    @classmethod
    def _trimmed(cls, secret: str | SecretStr) -> str | SecretStr:
        return secret.strip() if isinstance(secret, str) else secret

    @field_validator("method")
    @classmethod
    def _known_method(cls, method: str) -> str:
        if method != "default" and method not in METHODS:  # The first test spares importing SciPy.
            raise ValueError(f"choose from {', '.join(METHODS)}")
        return method

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value() or f"sqlite:///{self.home / 'tastebud.db'}"

    @property
    def secret(self) -> str:
        """The webhook always has one. By default every process derives the same from the token."""
        derived = hashlib.sha256(b"webhook:" + self.token.get_secret_value().encode()).hexdigest()
        return self.webhook_secret.get_secret_value() or derived

    def redacted(self, text: str) -> str:
        """The token's second half is the secret one, however the colon before it is written."""
        for secret in self.token.get_secret_value().rpartition(":")[2], self.secret:
            text = text.replace(secret, "[secret]") if len(secret) >= SHORTEST_SECRET else text
        return text


def load_settings() -> Settings:
    try:
        return Settings()
    except (OSError, UnicodeError) as error:
        raise Refusal(say("host.bad_env_file", cause=getattr(error, "strerror", say("host.not_utf8")))) from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = (
            say("host.not_a_url")
            if fault["type"] == "string_pattern_mismatch"
            else fault["msg"].removeprefix("Value error, ")
        )
        raise Refusal(say("host.bad_setting", name=str(fault["loc"][0]).upper(), cause=cause)) from None
