"""Keeps the trained model as versioned arrays: in the data folder, or in a database that several machines share."""

import io
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, get_type_hints

import numpy as np
from scipy.sparse import csr_array

from bot.errors import Refusal
from bot.settings import Settings
from bot.wording import say
from recommender.default.blend import Weights
from recommender.default.factors import Factors
from recommender.default.picker import Picker
from storage import meta
from storage.database import Database

FORMAT = 1
FILE = "model.npz"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trained:
    fits: str  # the format, database and settings that it is valid for
    catalog: str  # the versions of the catalogue and of the members' ratings that it has seen
    ratings: int
    seconds: float
    factors: Factors
    picker: Picker
    weights: Weights


def fit_tag(settings: Settings, versions: Mapping[str, str]) -> str:
    return f"{FORMAT}:{versions.get('shelf')}:{settings.starter}"


def _flatten(value: Any, name: str) -> dict[str, Any]:
    if is_dataclass(value):
        parts = [field.name for field in fields(value)]
    elif isinstance(value, csr_array):
        parts = ["data", "indices", "indptr", "shape"]
    else:
        return {name: value}
    return {key: array for part in parts for key, array in _flatten(getattr(value, part), f"{name}.{part}").items()}


def _rebuild(kind: Any, name: str, arrays: Mapping[str, Any]) -> Any:
    if kind is csr_array:
        return csr_array(
            tuple(arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr")),
            shape=tuple(arrays[f"{name}.shape"]),
        )
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{part: _rebuild(hint, f"{name}.{part}", arrays) for part, hint in get_type_hints(kind).items()})
    array = arrays[name]
    return array if array.ndim else array.item()


def save(model: Trained, database: Database, settings: Settings) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, **_flatten(model, "model"))
    if database.shared:
        with database.write() as db:
            meta.put_blob(db, "model", buffer.getvalue())
        return
    draft = settings.home / f"{FILE}.{os.getpid()}"
    try:
        draft.write_bytes(buffer.getbuffer())
        draft.replace(settings.home / FILE)
    except OSError as error:
        raise Refusal(say("host.cannot_write", name=settings.home / FILE, cause=error.strerror)) from error
    finally:
        draft.unlink(missing_ok=True)


def stamp(database: Database, settings: Settings, versions: Mapping[str, str]) -> str:
    """Changes whenever the stored model does. Empty if there is none."""
    path = settings.home / FILE
    return versions.get("model", "") if database.shared else str(path.stat().st_mtime_ns) if path.exists() else ""


def load(database: Database, settings: Settings, versions: Mapping[str, str]) -> Trained | None:
    """None if it is missing, damaged or made for other data."""
    if not stamp(database, settings, versions):
        return None
    with database.read() as db:
        source = io.BytesIO(meta.blob(db, "model") or b"") if database.shared else settings.home / FILE
    try:
        with np.load(source) as arrays:
            model: Trained = _rebuild(Trained, "model", arrays)
    except Exception as error:  # A damaged archive fails in a dozen ways.
        log.warning("The stored model cannot be read (%s), so it will be rebuilt", type(error).__name__)
        return None
    return model if model.fits == fit_tag(settings, versions) else None
