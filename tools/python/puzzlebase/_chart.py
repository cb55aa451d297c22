"""A table as a notebook shows it."""

from html import escape

_BAR_PIXELS = 300


def depth_chart(name: str, histogram: list[int]) -> str:
    most = max(histogram, default=0) or 1
    rows = "".join(
        f'<tr><th>{depth}</th><td>{states:,}</td><td><div style="height:1em;background:#4a86c8;'
        f'width:{-(-states * _BAR_PIXELS // most)}px"></div></td></tr>'
        for depth, states in enumerate(histogram)
    )
    head = "<tr><th>Distance</th><th>States</th><th></th></tr>" if histogram else ""
    table = f"<table><caption>{escape(name)}</caption>{head}{rows}</table>"
    return f'<div style="max-height:30em;overflow:auto">{table}</div>'
