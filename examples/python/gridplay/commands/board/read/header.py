"""What the columns of a table hold, or the keys of a record, going by their names."""

from collections.abc import Sequence

from ..model import vocabulary
from ..model.sheet import Sheet
from ..model.values import is_number

_FROM, _TO, BY = ("source", "bottom"), ("target", "top"), ("offset", "length")


class Header:
    def __init__(self, names: Sequence[str], sheet: Sheet) -> None:
        self.names = [" ".join(name.split()) for name in names]
        self.roles = [
            "ignored" if sheet.ignores(name) else vocabulary.column(name) for name in self.names
        ]
        self._imply_ends()
        sources, targets = self.having(*_FROM), self.having(*_TO) or self.having(*BY)
        self.ends = list(zip(sources, targets, strict=True)) if len(sources) == len(targets) else []
        """The source and target columns. Snakes and ladders may stand side by side."""
        self.has_odds = bool(self.having("weight", "chance", "turns"))
        self.single = self._single_columns()
        self.used = {*sources, *targets, *self.single.values(), *self.having("ignored")}

    def having(self, *roles: str | None) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in roles]

    def _imply_ends(self) -> None:
        """Where no column is plainly the target or the source, one `Go to` or `Square` is."""
        for role, plain in ("target", _TO + BY), ("source", _FROM):
            unknown = self.having(None)
            hinted = [at for at in unknown if vocabulary.hinted_end(self.names[at]) == role]
            if len(hinted) == 1 and not self.having(*plain):
                self.roles[hinted[0]] = role

    def _single_columns(self) -> dict[str, int]:
        """The first column of each kind that is read. A second one is not understood."""
        kinds = {"choice": ["choice"], "turns": ["turns"], "weight": ["weight", "chance"]}
        if not self.has_odds:
            kinds["optional"] = ["optional"]
        return {kind: found[0] for kind, roles in kinds.items() if (found := self.having(*roles))}

    def only_says_the_usual_order(self) -> bool:
        """As `Ladders (from, to)` does."""
        named = zip(self.names, self.roles, strict=True)
        roles = [role for name, role in named if role or not vocabulary.mentions_jumps(name)]
        return roles in (["source", "target"], ["source", "target", "optional"])

    def unknown(self) -> list[int]:
        return [
            index
            for index in self.having(None)
            if not vocabulary.is_remark(name := self.names[index])
            and not vocabulary.names_jumps(name)
        ]

    def remarks(self) -> set[int]:
        """The columns whose cells are never read."""
        unread = (at for at in self.having(None) if vocabulary.is_remark(self.names[at]))
        return {*unread, *self.having("ignored")}

    def has_square(self, cells: Sequence[str]) -> bool:
        """Whether a row has a number, or a spreadsheet's error, where a square belongs."""
        squares = (cells[index] for ends in self.ends for index in ends if index < len(cells))
        return any(is_number(cell) or cell[:1].isdigit() or _is_error(cell) for cell in squares)


def _is_error(cell: str) -> bool:
    return cell.startswith("#") and " " not in cell


def _are_names(cells: Sequence[str]) -> bool:
    return not any(cell[:1].isdigit() or is_number(cell) for cell in cells)


def header_of_jumps(cells: Sequence[str], sheet: Sheet) -> Header | None:
    """If these cells name a source and a target."""
    return header if _are_names(cells) and (header := Header(cells, sheet)).ends else None


def header_of_settings(cells: Sequence[str], sheet: Sheet) -> Header | None:
    """If the second of these cells is `Value`, as in `Setting, Value` and `Rule, Value, Note`."""
    filled = [cell.lower() for cell in cells if cell]
    if filled[1:2] not in (["value"], ["values"]) or not _are_names(cells):
        return None
    # The first column holds the settings' names, and is no remark even if it is called `Name`.
    first = next(filter(None, cells))
    return Header(["" if cell is first else cell for cell in cells], sheet)
