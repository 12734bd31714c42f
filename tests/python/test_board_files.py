"""What `gridplay board` makes of a file."""

import json
import random
from fractions import Fraction
from pathlib import Path

import gridplay as gp
import pytest
from gridplay.commands.board.reading import read_files
from gridplay.commands.files import InputError

AS_SAVED = Path(__file__).parents[1] / "cases/as-saved"


@pytest.fixture
def read(tmp_path):
    def read(suffix, text):
        (path := tmp_path / f"board.{suffix}").write_bytes(text.encode())
        return read_files([path])

    return read


SAME_BOARD = [
    ("txt", "4 14\n16 6"),
    ("txt", "My board\r\r4:14\r16:6\r"),
    ("txt", "# from here to there\n4 14 # up\n#9 31\n16 6 // down"),
    ("txt", "# source target [optional]\nladder 4 14\n16 6"),
    ("txt", "Ladders (from, to):\n(4, 14)\nSnakes (from -> to):\n16-6"),
    ("txt", "From start to finish\nLadder from 4 to 14\nSnake: 16 → 6."),
    ("txt", "Bob's jumps:\n4 14\nS 16 6"),
    ("txt", "- 4 - 14\n- 16 – 6"),
    ("txt", "4->14, 16->6"),
    ("txt", "Ladders:\n1. 4 -> 14\nSnakes:\n1. 16 -> 6"),
    ("txt", "4.000000000000000000e+00 1.4e+01\n16.0 06"),
    ("txt", "to from\n14 4\n6 16"),
    ("txt", "# to from\n14 4\n6 16"),
    ("txt", '{"to": [14, 6], "from": [4, 16]}'),
    ("py", "ladders = {4: 14}\nsnakes = [(16, 6)]"),
    ("js", "const jumps = {\n  '4': 14,\n  '16': 6,\n};"),
    ("md", "| From | To |\n|---|---|\n| 4 | 14 |\n| 16 | 6 |"),
    ("csv", '"4","14",,\n,,,\n"16","6",,'),
    ("csv", "0,4,14\n1,16,6"),
    ("csv", ",start,end\n0,4,14\n1,16,6"),
    ("csv", "#,To,From\n1,14,4\n2,6,16"),
    ("csv", "name,from,to\nLadder #1,4,14\n#gone,9,31\nSnake #1,16,6 # long"),
    ("csv", "Board #2, by Bob\nfrom,to\n4,14\n16,6"),
    ("csv", "destination,square\n14,4\n6,16"),
    ("csv", "sep=;\nBoard 3, of 2024;\nStartSquare;EndSquare\n4,0;14,0\n16;6"),
    ("csv", 'from,to,notes\n4,14,"two\nlines, 3 4"\n16,6,no. #2; ok'),
    ("csv", "kind,top,bottom\nladder,14,4\nsnake,16,6"),
    ("csv", "Ladder foot,Ladder top,Snake head,Snake tail\n4,14,,\n,,16,6"),
    ("csv", "Ladders,\nfoot,top\n4,14\n,\nSnakes,\ntail,head\n6,16"),
    ("json", "[[4, 14], [16.0, 6]]"),
    ("json", '[{"to": 14, "from": 4}, {"from": "16", "to": "6", "type": "snake"}]'),
    ("json", '{"from": {"0": 4, "1": 16}, "to": {"0": 14, "1": 6}}'),
    ("json", '{"name": "x", "ladders": {"4": {"to": 14}}, "chutes": ["16 -> 6"]}'),
    ("json", '{"boards": [{"ladders": [[4, 14]], "snakes": [{"head": 16, "tail": 6}]}]}'),
    ("yaml", "snakes_and_ladders:\n  ladders: {4:14}\n  snakes:\n    - 016: 6"),
    ("yml", "jumps:\n- 4:14\n- [snake, 16, 6]\nsnakes:"),
]


@pytest.mark.parametrize(("suffix", "text"), SAME_BOARD)
def test_one_board_in_many_shapes(read, suffix, text):
    sheet = read(suffix, text)
    assert [jump[:2] for jump in sheet.jumps] == [(4, 14), (16, 6)]
    assert sheet.warnings == [] and sheet.settings == {}
    assert all(jump.label in (None, label) for jump, label in zip(sheet.jumps, ("ladder", "snake")))


REFUSED = [
    ("txt", "", "found no jumps"),
    ("txt", "4 14\n9\n", "line 2: found a lone number"),
    ("txt", "4 14 9 31", "line 1: found 4 numbers"),
    ("txt", "1 4 14\n3 16 6", "line 1: found 3 numbers"),
    ("txt", "1 4 14\n2 9 31\n16 6", "line 1: found 3 numbers"),
    ("txt", "4 14\n16 -10", "line 2: a square must be a whole number"),
    ("txt", "4 +10", "line 1: '+' is no part of a jump"),
    ("txt", "14 <- 4", "line 1: '<' is no part of a jump"),
    ("txt", "to 14 from 4", "line 1: a jump's source must come before"),
    ("txt", "4 14.5", "line 1: a square must be a whole number"),
    ("txt", "4 1e999", "line 1: a square must be"),
    ("txt", "4 " + "9" * 5000, "line 1"),
    ("txt", "Size 10 x 10\n4 14", "line 1: 'Size' is no part of a jump"),
    ("txt", "8 snakes, 9 ladders\n4 14", "line 1: this looks like counts"),
    ("txt", "4 14\nsixteen six", "line 2: 'sixteen six' is not a jump"),
    ("txt", "goal 50\ngoal 60\nnone", "line 2: this gives another goal"),
    ("txt", "4 14\n" + " " * 70000 + "x", "line 2: longer than the limit"),
    ("xlsx", "PK\3\4\24\0\0\0\10\0", "save a spreadsheet as CSV"),
    ("csv", "4,14\n#N/A,#N/A", "line 2: '#N/A' is a spreadsheet's error"),
    ("csv", "4;14\n#NV;6", "line 2: '#NV' is a spreadsheet's error"),
    ("csv", "4,14\nsnake,N/A,N/A", "line 2"),
    ("csv", "from,to\n#REF!,14", "line 2: '#REF!' is a spreadsheet's error"),
    ("csv", "id,from,to\n1,#DIV/0!,14", "line 2: the 'from' square must be"),
    ("csv", "kind,from,to\nL,4,14\nsnake,#N/A,6", "line 3: the 'from' square must be"),
    ("csv", "id,from,to\n1,4,14\n,#N/A,6", "line 3: the 'from' square must be"),
    ("txt", "4 14\nSnake #1: 16 to 6", "line 2: '#' starts a comment"),
    ("json", '{"snakeHeads": [16, 47], "snakeTails": [6, 26]}', "one end of each jump"),
    ("csv", "id,from,to\n1,,14", "line 2: the 'from' square must be"),
    ("csv", 'from,to\n"1,000",14', "line 2: the 'from' square must be"),
    ("csv", "from,to\n0,4,14", "line 2: '14' is under no column's name"),
    ("csv", 'from,to,note\n4,14,"oops\n16,6,', "line 2: the quotes do not pair up"),
    ("csv", "top,bottom\n16,6", "line 2: a top and a bottom do not tell"),
    ("csv", "from,to,optional\n4,14,maybe", "line 2: 'optional' must be yes or no"),
    ("csv", "from,to,weight\n0,1,-1", "line 2: a weight must be a number from 0"),
    ("csv", "from,to,weight,chance\n0,1,1,1", "line 2: two columns"),
    ("json", '{"4": 14,}', "line 1, column 10: not valid JSON"),
    ("json", '{"4": 14, "4": 20}', "the key '4' is given twice"),
    ("json", '{"snakes": [[16, 6], [9]]}', "at snakes/1: a jump needs two squares"),
    ("json", '{"snakes": [[16, 6], null]}', "at snakes/1: a jump is empty"),
    ("json", '{"snakes": [{"from": 16}]}', "at snakes/0: a jump needs a 'from' and a 'to'"),
    ("json", '{"16": true}', "at 16: the 'target' square must be"),
    (
        "json",
        '{"a": {"snakes": [[9, 1]]}, "b": {"snakes": [[8, 1]]}}',
        "at b/snakes: this is a second",
    ),
    ("json", "[" * 65 + "]" * 65, "deeper than the limit of 64"),
    ("yaml", "[" * 65 + "]" * 65, "deeper than the limit of 64"),
    ("yaml", "&a [*a]", "deeper than the limit of 64"),
    ("yaml", "snakes:\n  16: 6\n  16: 7", "the key '16' is given twice"),
    ("yaml", "snakes:\n\t16: 6", "line 2: not valid YAML"),
]


@pytest.mark.parametrize(("suffix", "text", "words"), REFUSED, ids=lambda value: value[:40])
def test_what_is_ambiguous_is_refused_by_place(read, suffix, text, words):
    with pytest.raises(InputError) as caught:
        read(suffix, text)
    assert words in str(caught.value) and f"board.{suffix}: " in str(caught.value)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", "BOARD_SIZE = 30\nStart: 1\ndie faces 4\novershoot: Bounce\nnone"),
        ("json", '{"start": 1, "end": 30, "sides": 4, "overshoot": "bounce", "snakes": []}'),
        (
            "yaml",
            "mine:\n  size: 30\n  rules: {start: 1, overshoot: bounce}\n  die: {faces: 4}\n  snakes: []",
        ),
    ],
)
def test_settings(read, suffix, text):
    settings = {name: setting.value for name, setting in read(suffix, text).settings.items()}
    assert settings == {"goal": 30, "start": 1, "faces": 4, "overshoot": gp.Overshoot.BOUNCE}


def test_what_is_not_understood_is_named(read):
    sheet = read("yaml", "font: {size: 12}\ndice: 2\nwarps: {9: 31}\nladders: {4: 14}")
    assert len(sheet.jumps) == 1 and sheet.settings == {}
    assert sheet.warnings[0].endswith("not used: 'font/size', 'dice', 'warps'")
    sheet = read("json", '{"up": [[4, 14]], "window": [800, 600]}')
    assert len(sheet.jumps) == 1 and "took 'up' for jumps" in sheet.warnings[0]
    assert read("csv", "from,to,odds\n4,14,2").warnings[0].endswith("line 1: not used: 'odds'")


def test_a_header_that_is_not_understood_gives_a_warning(read):
    sheet = read("csv", "nach;von\n14;4\n6;16")
    assert [jump[:2] for jump in sheet.jumps] == [(14, 4), (6, 16)]
    (warning,) = sheet.warnings
    assert "line 1: " in warning and "the source comes first" in warning


def test_optional_jumps(read):
    for suffix, text in [
        ("txt", "4 14 optional\n16 6 forced\n9 31"),
        ("csv", "from,to,optional\n4,14,TRUE\n16,6,no\n9,31,"),
        ("json", '[[4, 14, "optional"], {"from": 16, "to": 6, "optional": false}, [9, 31]]'),
    ]:
        assert [jump.optional for jump in read(suffix, text).jumps] == [True, False, None]


def test_a_table_of_moves(read):
    sheet = read("csv", "Turns;To;Choice;From;Chance\n1;1;a;0;1/3\n2;2;a;0;0,5\n0;2;b;0;25%")
    assert sheet.moves == [(0, 0, 1, 1, Fraction(1, 3)), (0, 0, 2, 2, 0.5), (0, 1, 2, 0, 0.25)]
    assert list(sheet.choices) == ["a", "b"]


PIECES = [
    *"\n\r\t ,;|:#\"'{}[]()-.&*!%/\\\0é²٣\x1b\ufeff",
    "from",
    "to",
    "snakes",
    "size",
    "weight",
    "1e9",
    "null",
    "top",
    "\\U",
]


def mutate(generator, data, others):
    for _ in range(generator.randrange(1, 4)):
        at, other = generator.randrange(len(data) + 1), generator.choice(others)
        part = other[generator.randrange(len(other) + 1) :][: generator.randrange(20)]
        insert = generator.choice(
            [b"", part, generator.randbytes(1), generator.choice(PIECES).encode()]
        )
        data = data[:at] + insert + data[at + generator.randrange(4) :]
    return data


def test_fuzzed_files_are_read_or_refused(tmp_path):
    seeds = [
        (suffix, text.encode()) for suffix, text, *_ in SAME_BOARD + REFUSED if len(text) < 999
    ]
    for case in json.loads((AS_SAVED / "index.json").read_text()):
        seeds += [(name.split(".")[1], (AS_SAVED / name).read_bytes()) for name in case["files"]]
    generator, others, accepted, rounds = random.Random(1), [data for _, data in seeds], 0, 10_000
    for _ in range(rounds):
        suffix, data = generator.choice(seeds)
        (path := tmp_path / f"fuzzed.{suffix}").write_bytes(mutate(generator, data, others))
        try:
            sheet = read_files([path])
        except InputError as error:
            assert error.file == path and error.cause
        else:
            assert all(0 <= square < gp.MAX_CELLS for jump in sheet.jumps for square in jump[:2])
            accepted += 1
    assert rounds // 20 < accepted < rounds // 2
