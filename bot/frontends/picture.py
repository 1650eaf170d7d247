"""Draws a person's taste."""

import io
import threading
import warnings

lazy from matplotlib import rc_context
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from bot.conversation.replies import Chart
from bot.services.taste import Taste
from bot.text import shortened
from bot.wording import say

PAPER, INK, FAINT, LOVE, HATE, CRITERION = "#fbf6ec", "#27222b", "#8a8290", "#2a9d8f", "#e2583e", "#e9b44c"
ROW = 0.42  # inches
_drawing = threading.Lock()  # matplotlib's fonts are not safe to share


def draw(chart: Chart) -> bytes:
    """As a PNG."""
    taste, picture = chart.taste, io.BytesIO()
    rows = {_leanings: len(taste.loves) + len(taste.hates), _criteria: len(taste.criteria)}
    heights = {panel: ROW * count + 0.75 for panel, count in rows.items() if count}
    with (
        _drawing,
        warnings.catch_warnings(),
        rc_context({"text.parse_math": False, "text.color": INK, "font.size": 13}),
    ):
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure((7.2, sum(heights.values()) + 1.5), dpi=150, facecolor=PAPER, layout="constrained")
        head, *axes, foot = figure.subplots(len(heights) + 2, height_ratios=[1.0, *heights.values(), 0.25])
        head.text(0.03, 0.5, shortened(chart.title, 34), size=22, weight="bold")
        head.text(0.03, 0.12, say("taste.from_ratings", count=taste.ratings), color=FAINT)
        foot.text(0.97, 0.3, say("taste.signature"), ha="right", color=FAINT, weight="bold")
        if not all(leaning.stated for leaning in [*taste.loves, *taste.hates]):
            foot.text(0.03, 0.3, say("taste.inferred"), color=FAINT, size=10)
        for panel, panel_axes in zip(heights, axes, strict=True):
            panel(panel_axes, taste)
        for each in figure.axes:
            each.set_axis_off()
        figure.savefig(picture, format="png")
    return picture.getvalue()


def _heading(axes: Axes, key: str, rows: int) -> None:
    axes.set_ylim(rows - 0.3, -1.6)
    axes.text(0.03, -1.0, say(key), weight="bold", size=15, va="center", transform=axes.get_yaxis_transform())


def _leanings(axes: Axes, taste: Taste) -> None:
    leanings = [*taste.loves, *reversed(taste.hates)]
    reach = 1.08 * max(abs(leaning.points) for leaning in leanings)
    for row, leaning in enumerate(leanings):
        loved = leaning.points > 0
        axes.barh(row, leaning.points, 0.68, color=LOVE if loved else HATE, alpha=1 if leaning.stated else 0.5)
        axes.text(reach * (-0.03 if loved else 0.03), row, leaning.name, ha="right" if loved else "left", va="center")
    axes.set_xlim(-reach, reach)
    _heading(axes, "taste.features_heading", len(leanings))
    for key, across, colour in ("taste.key_loves", 0.76, LOVE), ("taste.key_hates", 0.97, HATE):
        axes.text(across, -1.0, say(key), color=colour, ha="right", va="center", transform=axes.get_yaxis_transform())


def _criteria(axes: Axes, taste: Taste) -> None:
    shares = sorted(taste.criteria.items(), key=lambda pair: -pair[1])
    reach = 1.35 * shares[0][1]
    for row, (name, share) in enumerate(shares):
        axes.barh(row, share, 0.68, color=CRITERION)
        axes.text(-0.03 * reach, row, name, ha="right", va="center")
        axes.text(share + 0.03 * reach, row, f"{share:.0%}", va="center")
    axes.set_xlim(-reach, reach)
    _heading(axes, "taste.criteria_heading", len(shares))
