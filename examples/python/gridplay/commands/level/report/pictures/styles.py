"""The picture's colours and marks, by their words in the legend."""

from typing import Any

from .panel import Shade

DPI, POINTS_PER_INCH = 100, 72
READABLE_CELL_PIXELS = 8

INK, FAINT_INK, LOOP, LINK = "#22252b", "#666a73", "#1553c7", "#0e8f9b"
GRADE_COLOURS = "#ffd43b", "#ffa62b", "#fb7420", "#ee4023", "#cc1430", "#9c0033"
SHADES = {
    Shade.VOID: ("#ffffff", ""),
    Shade.FLOOR: ("#f7f4ec", "Floor"),
    Shade.ENDLESS: ("#f8d9d0", "Exploitable from here"),
    Shade.NO_ROUTE: ("#c4c7cf", "No route to an exit"),
    Shade.WALL: ("#565d6d", "Wall"),
    Shade.DOOR: ("#b39b72", "Door"),
    Shade.ACCEPTED: ("#8fc1e3", "Accepted door"),
    Shade.FIX: ("#d45fd0", "At fault with others: hold open"),
    Shade.EXIT: ("#1e9e62", "Exit"),
}
COLOURS = [*(colour for colour, _ in SHADES.values()), *GRADE_COLOURS]
"""By shade."""

FAULTS = "At fault: darker is worse, +detour"
MARKS: dict[str, dict[str, Any]] = {
    "Costs more": {"marker": "_", "color": "#17849f", "mew": 1.4, "ls": ""},
    "Link": {"color": LINK, "ls": (0, (3, 1.5))},
    "Spawn": {"marker": "o", "color": "#7b3fb8", "mec": "white", "ls": ""},
    "Spawn with no route": {"marker": "o", "mfc": "none", "mec": "#cc1430", "mew": 1.8, "ls": ""},
    "The player": {"marker": "*", "color": "#1e9e62", "mec": INK, "mew": 0.5, "ls": ""},
    "The enemy's way in": {"color": INK, "ls": (0, (1, 1.6)), "dash_capstyle": "round"},
    "The loop": {"color": LOOP, "solid_capstyle": "round", "solid_joinstyle": "round"},
    "Enemy here: close": {"marker": "o", "color": LOOP, "mec": "white", "ls": ""},
    "Enemy here: open": {"marker": "o", "mfc": "white", "mec": LOOP, "mew": 1.5, "ls": ""},
    "Sealed in": {"marker": "s", "color": LOOP, "ls": "", "zorder": 3},
    "The player closes": {"marker": "X", "color": "white", "mec": INK, "mew": 0.6, "ls": ""},
}
LEGEND_ORDER = [FAULTS, *(label for _, label in SHADES.values()), *MARKS]
