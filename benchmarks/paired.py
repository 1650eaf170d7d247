"""Methods measured on the same cases, with the first one's lead over each of the others."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from recommender.arrays import Floats
from recommender.evaluation import metrics


class Paired:
    def __init__(self) -> None:
        self._units = list[int]()
        self._rows = defaultdict[str, list[Mapping[str, float]]](list)

    def add(self, unit: int, figures: Mapping[str, Mapping[str, float]]) -> None:
        """One case, by method and then by column. Cases of different units must share no person."""
        self._units.append(unit)
        for method, row in figures.items():
            self._rows[method].append(row)

    def print(self, title: str) -> None:
        """As a Markdown table, with 95% intervals."""
        values = {method: np.array([list(row.values()) for row in rows]) for method, rows in self._rows.items()}
        first, *others = values
        values |= {f"lead over {other}": values[first] - values[other] for other in others}
        columns = list(self._rows[first][0])
        print(f"\n{title} ({len(self._units)} cases)\n\n| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
        for name, table in values.items():
            print(f"| {name} | {' | '.join(map(self._cell, table.T))} |")

    def _cell(self, values: Floats) -> str:
        estimate = metrics.mean(np.array(self._units), values)
        return f"{estimate.value:.3f} ±{estimate.high - estimate.value:.3f}"
