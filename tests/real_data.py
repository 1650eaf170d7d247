"""Public data that the project does not ship."""

from pathlib import Path

import pytest

REAL_RELEASE = Path(__file__).parents[2] / "shared/data/ml-latest-small.zip"
needs_real_release = pytest.mark.skipif(
    not REAL_RELEASE.exists(), reason="needs GroupLens's ml-latest-small.zip in ../shared/data"
)
