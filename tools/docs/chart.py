"""Draws docs/images/speed.svg from the table of speeds in the README."""

import math
import re
from html import escape
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PICTURE = PROJECT / "docs/images/speed.svg"

SECONDS = {"s": 1.0, "ms": 1e-3, "µs": 1e-6}
WIDTH, MARGIN, ROW, DECADE = 640, 16, 48, 175
INK, FAINT, BAR = "#33302b", "#d9d3c7", "#1f5fae"


def seconds(time: str) -> float:
    number, unit = time.split()
    return float(number) * SECONDS[unit]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def chart() -> str:
    speed = (PROJECT / "README.md").read_text("utf-8").partition("## Speed")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (.*) \| ([\d.]+ \S*s) \| (.*) \| ([\d.]+ \S*s) \|$", speed, re.MULTILINE)
    bottom = ROW * (len(rows) + 1)
    parts = [text(MARGIN, 26, "How many times as fast as a peer, on a logarithmic scale", 'font-weight="bold"')]
    for decade in range(4):
        x = MARGIN + DECADE * decade
        parts.append(f'<path d="M{x} {ROW - 6}V{bottom}" stroke="{FAINT}"/>')
        parts.append(text(x, bottom + 18, f"{10**decade:,}", 'text-anchor="middle"'))
    for place, (work, ours, peer, theirs) in enumerate(rows, 1):
        ratio, top = seconds(theirs) / seconds(ours), ROW * place
        length = DECADE * math.log10(ratio)
        parts.append(text(MARGIN + 4, top + 12, f"{work.replace('`', '')} ({peer})"))
        parts.append(f'<rect x="{MARGIN}" y="{top + 19}" width="{length:.0f}" height="16" fill="{BAR}"/>')
        parts.append(text(MARGIN + length + 6, top + 32, f"{float(f'{ratio:.2g}'):g}", 'font-weight="bold"'))
    size = f'width="{WIDTH}" height="{bottom + 32}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="{INK}">'
    return "\n".join([opening, f'<rect {size} fill="#fff"/>', *parts, "</svg>", ""])


if __name__ == "__main__":
    PICTURE.write_text(chart(), "utf-8")
