"""What `gridplay board` makes of a file."""

import json
import random
import shlex
from fractions import Fraction
from pathlib import Path

import gridplay as gp
import pytest
from gridplay.commands.board.model.sheet import Sheet
from gridplay.commands.board.read.files import read_files
from gridplay.commands.files import InputError
from gridplay.commands.output import printable

AS_SAVED = Path(__file__).parents[2] / "cases/as-saved"


@pytest.fixture
def read(tmp_path):
    def read(suffix, text, *ignored):
        (path := tmp_path / f"board.{suffix}").write_bytes(text.encode(errors="surrogateescape"))
        read_files([path], sheet := Sheet(ignored))
        return sheet

    return read


SAME_BOARD = [
    ("txt", "4 14\n16 6"),
    ("csv", "state,next_state\n4,14\n16,6"),
    ("json", '{"version": 2, "created": "2024-05-01", "jumps": [[4, 14], [16, 6]]}'),
    ("txt", "# from here to there\n4 14 # up\n# 9 31\n#Down\n16 6 // down"),
    ("txt", "# source target [optional]\nladder 4 14\n16 6"),
    ("txt", "Ladders (from, to):\n(4, 14)\nSnakes (from -> to):\n16-6"),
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
    ("csv", ",start,end\n0,4,14\n1,16,6"),
    ("csv", "#,To,From\n1,14,4\n2,6,16"),
    ("csv", "name,from,to\n#1,4,14\n# a remark\nSnake // 1,16,6"),
    ("csv", 'name,"End\nsquare","Start\nsquare"\n"# a\nb",14,4\n,6,16'),
    ("csv", "Board,From,To,Colour\nEasy,4,14,#00ff00\neasy,16,6,#ff0000"),
    ("csv", "Type;Start;Length\nLadder;4;10\nSnake;16;10"),
    ("csv", "square,offset\n4,+10\n16,−10"),
    ("txt", "from offset\n4 10\n16 -10"),
    ("yaml", "name: Caf\udce9\njumps: {4: 14, 16: 6}"),
    ("csv", "destination,square\n14,4\n6,16"),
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
    ("txt", "Snakes and ladders\n2\n4 14\n16 6\n0"),
    ("txt", "Ladders\n1\n4 14\nSnakes\n1\n16 6"),
    ("txt", "Ladders: 1\nSnakes: 1\n4 14\n16 6"),
    ("txt", "Total: 1 snake, 1 ladder\n4 14\n16 6"),
    ("txt", "Square Go to\n4 14\n16 6"),
    ("csv", "2,\nfrom,to\n4,14\n16,6\nTotal jumps,2"),
    ("csv", "Ladders (1),\nstart,length\n4,10\nSnakes (1),\n16,10"),
    ("csv", "Takes you to,If you land on\n14,4\n6,16"),
    ("csv", "from,to,Notes for the artist,Colours\n4,14,a roll of rope,red\n16,6,,"),
    ("csv", "from,to,Length (squares),offset\n4,14,10,+10\n16,6,10.0,-10"),
    ("csv", "Ladders,,Snakes,\nstart,offset,start,offset\n4,10,16,10"),
    ("csv", "Type,From,To\nLadder,4,14\nSnake,16,6\n# Drawn by Ann, Bob and me,,"),
    ("json", '{"snakeCount": 1, "num_ladders": 1, "jumps": [[4, 14], [16, 6]]}'),
    ("json", '[{"from": 4, "to": 14, "length": 10}, {"from": 16, "to": 6, "length": 10}]'),
    (
        "yaml",
        "dice: NULL\nspinner: ~\nsnakes: Null\njumps: [{from: 4, to: 14, when: null}, [16, 6]]",
    ),
]
TITLED = [
    ("txt", "House rules\n4 goes up to 14\n16 down to 6", "House rules"),
    ("txt", "My board\r\r4:14\r16:6\r", "My board"),
    ("txt", "From start to finish\nLadder from 4 to 14\nSnake: 16 → 6.", "From start to finish"),
    ("txt", "Bob's jumps:\n4 14\nS 16 6", "Bob's jumps:"),
    ("csv", "Version,2\nfrom,to,action\n4,14,Ladder\n16,6,snake", "Version, 2"),
    ("csv", "Board #2, by Bob\nfrom,to\n4,14\n16,6", "Board #2, by Bob"),
    ("csv", "sep=;\nBoard 3, of 2024;\nStartSquare;EndSquare\n4,0;14,0\n16;6", "Board 3, of 2024"),
    ("txt", "Ladders count double\n4 14\nSnakes\n16 6", "Ladders count double"),
    ("csv", "Snakes & Ladders 2024\nfrom,to\n4,14\n16,6", "Snakes & Ladders 2024"),
    ("csv", "from,to,,Use a spinner\n4,14\n16,6", "Use a spinner"),
]


@pytest.mark.parametrize(("suffix", "text", "title"), TITLED)
def test_what_is_left_out_is_quoted(read, suffix, text, title):
    sheet = read(suffix, text)
    assert [jump[:2] for jump in sheet.jumps] == [(4, 14), (16, 6)] and sheet.settings == {}
    assert len(sheet.left_out) == len(sheet.warnings) == 1 and f'"{title}"' in sheet.warnings[0]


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
    ("csv", "1,38,0\n2,0,0", "line 1: found 3 numbers"),
    ("txt", "4 14\n16 -10", "line 2: a square has no sign"),
    ("txt", "4 +10", "line 1: a square has no sign"),
    ("txt", "14 <- 4", 'line 1: "<" is no part of a jump'),
    ("txt", "to 14 from 4", "line 1: a jump's source must come before"),
    ("txt", "4 14.5", "line 1: a square must be a whole number"),
    ("txt", "4 1e999", "line 1: a square must be"),
    ("txt", "4 " + "9" * 5000, "line 1"),
    ("csv", "2 dice and 36 squares\nfrom,to\n4,14", 'line 1: "2 dice and 36 squares" may state'),
    ("csv", "Lives;3\nfrom;to\n4;14", 'line 1: "Lives" is not understood'),
    ("csv", "Dice;2\nfrom;to\n4;14", "line 1: write the dice as 2d6"),
    ("csv", "nach;von\n14;4", 'line 1: the header "nach;von" is not understood'),
    ("csv", "\udcea\udcf3;\udcee\udcf2\n14;4", "line 1: the header"),
    ("txt", "Ziel Start\n14 4", 'line 1: the header "Ziel Start" is not understood'),
    ("txt", "overshoot: lose\n4 14", "line 1: the overshoot must be"),
    ("txt", "weights 0,5; 0,5\n4 14", "line 1: write the weights as"),
    ("txt", "Easy snakes:\n9 1\nHard snakes:\n8 1", "line 3: a second list of snakes"),
    ("csv", "from,to,effect\n4,14,back 3", 'line 2: "effect" is not understood'),
    ("csv", "name,from,to\nOak,4,14\nElm,5,9\nTotal,9,23", 'line 4: "Total" may mark a row'),
    ("csv", "start,length\n4,10", "line 2: a length goes either way"),
    ("csv", "from,offset\n4,-10", "line 2: the square that this leads to must be"),
    ("csv", "from;to;weight\n0;1;1.500\n0;0;500", 'line 2: "1.500" may mean 1.5 or 1500'),
    ("csv", "#1;4;14\n#2;16;6", 'line 1: "#1;4;14" may be data'),
    ("json", '{"square_size": 50, "snakes": []}', '"square_size" is not understood'),
    ("json", '{"up": [[4, 14]]}', '"up" is not understood'),
    ("json", '{"snakes": [], "old_snakes": [[9, 1]]}', '"old_snakes" is not understood'),
    ("json", '{"jumps": {"easy": [[9, 1], [8, 1]]}}', "at jumps/easy: this is a list within"),
    ("json", '[{"from": 4, "to": 14, "when": {"roll": 6}}]', '"when" is not understood'),
    ("txt", "8 snakes, 9 ladders\n4 14", "line 1: this counts 8 snakes, but the board has 0"),
    ("txt", "snake 8 ladder 9\n4 14", "line 1: this looks like counts"),
    ("json", '{"snakes": 2, "jumps": [[9, 1]]}', "at snakes: this counts 2 snakes"),
    ("txt", "3\n4 14\n16 6", "line 1: found a lone number, which does not count the 2 jumps"),
    ("txt", "3\n4 14\n9\n16 6", "the 1 jump below it and above line 3"),
    ("txt", "4 14\n1\n16 6", "line 2: found a lone number where"),
    ("txt", "Ladders let you roll again\n4 14", "may state a rule"),
    ("csv", "Rule #1: roll twice\nfrom,to\n4,14", "may state a rule"),
    (
        "csv",
        "from,to,length\n4,14,11",
        'line 2: "length" is "11", but the row\'s squares differ by +10',
    ),
    ("csv", "from,to,offset\n4,14,-10", '"offset" is "-10"'),
    ("csv", "from,to,length\n4,14,long", '"length" is "long"'),
    ("csv", "type,start,offset\nSnake,21,12\n,30,5", "line 3: the row above is a snake"),
    ("csv", "Type,From,To\nL,4,14\nBy the art club,,", 'line 3: "By the art club" has no squares'),
    (
        "csv",
        "From,To\n4,14\nDrawn in 2024,by Ann",
        'line 3: "Drawn in 2024, by Ann" has no squares',
    ),
    ("csv", "Type,From,To\nLader,4,14", '"Type" is "Lader", which is no kind of jump'),
    ("csv", "Key,Value\n4,14", 'line 1: the header "Key, Value" is not understood'),
    ("csv", "Rule,Value\nSpinner,four sides\nfrom,to\n4,14", 'line 2: "Spinner" is not understood'),
    ("csv", "from,to,Bob's $pick,-x\n4,14,1,1", "is not understood"),
    ("csv", "from,to,\udcea" + "e" * 70 + "\n4,14,1", "is not understood"),
    ("yaml", "jumps: [{from: 4, to: 14, optional: 'null'}]", "must be yes or no"),
    ("txt", "4 14\nsixteen six", 'line 2: "sixteen" is no part of a jump'),
    ("txt", "4 14\n50 down 3", "line 2: write 'to' before a target"),
    ("txt", "A six rolls again\n4 14", 'line 1: "A six rolls again" may state a rule'),
    ("txt", "x,y\n4,14", 'line 1: the header "x,y" is not understood'),
    ("csv", "from,to,Status\n4,14,kept", 'line 2: "Status" is not understood'),
    ("csv", "from,to,also\n4,14,\n16,6,miss a turn", 'line 3: "also" is not understood'),
    ("csv", "from;to;Aktiv\n4;14;FALSCH", 'line 2: "Aktiv" is not understood'),
    ("csv", "Board ID,from,to\n1,4,14\n2,16,6", 'line 3: "Board ID" is "1" and then "2"'),
    ("csv", "from,to,Difficulty\n4,14,easy\n16,6,hard", 'line 3: "Difficulty" is "easy" and'),
    ("json", '{"board": 144, "snakes": []}', '"board" is not understood'),
    ("json", '{"start_index": 1, "snakes": []}', '"start_index" is not understood'),
    ("json", '{"ending": "bounceBack", "snakes": []}', '"ending" is not understood'),
    ("yaml", "snakes: []\n---\nsnakes: []", "expected a single document"),
    ("txt", "goal 50\ngoal 60\nnone", "line 2: this gives another goal"),
    ("txt", "4 14\n" + " " * 70000 + "x", "line 2: longer than the limit"),
    ("xlsx", "PK\3\4\24\0\0\0\10\0", "not a valid .xlsx or .ods file"),
    ("xls", "\udcd0\udccf\x11\udce0\x01\0\0", "save a spreadsheet as .xlsx"),
    ("csv", "4,14\n#N/A,#N/A", 'line 2: "#N/A,#N/A" may be data'),
    ("csv", "4;14\n#NV;6", 'line 2: "#NV;6" may be data'),
    ("csv", "4,14\nsnake,N/A,N/A", "line 2"),
    ("csv", "from,to\n#REF!,14", 'line 2: the "from" square must be'),
    ("csv", "id,from,to\n1,#DIV/0!,14", 'line 2: the "from" square must be'),
    ("csv", "kind,from,to\nL,4,14\nsnake,#N/A,6", 'line 3: the "from" square must be'),
    ("csv", "id,from,to\n1,4,14\n,#N/A,6", 'line 3: the "from" square must be'),
    ("txt", "4 14\nSnake # 1: 16 to 6", "line 2: '#' would hide this jump"),
    ("json", '{"snakeHeads": [16, 47], "snakeTails": [6, 26]}', '"snakeHeads" is not understood'),
    ("csv", "id,from,to\n1,,14", 'line 2: the "from" square must be'),
    ("csv", 'from,to\n"1,000",14', 'line 2: "1,000" may mean 1 or 1000'),
    ("csv", "from,to\n0,4,14", 'line 2: "column 3" is not understood'),
    ("csv", 'from,to,note\n4,14,"oops\n16,6,', "line 2: the quotes do not pair up"),
    ("csv", "top,bottom\n16,6", "line 2: a top and a bottom do not tell"),
    ("csv", "from,to,optional\n4,14,maybe", "line 2: 'optional' must be yes or no"),
    ("csv", "from,to,weight\n0,1,-1", "line 2: a weight must be a number from 0"),
    ("csv", "from,to,weight,chance\n0,1,1,1", 'line 2: "chance" is not understood'),
    ("json", '{"4": 14,}', "line 1, column 10: not valid JSON"),
    ("json", '{"4": 14, "4": 20}', 'the key "4" is given twice'),
    ("json", '{"snakes": [[16, 6], [9]]}', "at snakes/1: a jump needs two squares"),
    ("json", '{"snakes": [[16, 6], null]}', "at snakes/1: a jump is empty"),
    ("json", '{"snakes": [{"from": 16}]}', "at snakes/0: a jump needs a 'from' and a 'to'"),
    ("json", '{"16": true}', 'at 16: the "target" square must be'),
    (
        "json",
        '{"a": {"snakes": [[9, 1]]}, "b": {"snakes": [[8, 1]]}}',
        "at b/snakes: this is a second",
    ),
    ("json", "[" * 65 + "]" * 65, "deeper than the limit of 64"),
    ("yaml", "[" * 65 + "]" * 65, "deeper than the limit of 64"),
    ("yaml", "&a [*a]", "deeper than the limit of 64"),
    ("yaml", "snakes:\n  16: 6\n  16: 7", 'the key "16" is given twice'),
    ("yaml", "snakes:\n\t16: 6", "line 2: not valid YAML"),
]


@pytest.mark.parametrize(("suffix", "text", "words"), REFUSED, ids=lambda value: value[:40])
def test_what_is_ambiguous_is_refused_by_place(read, suffix, text, words):
    with pytest.raises(InputError) as caught:
        read(suffix, text)
    assert words in str(caught.value) and f"board.{suffix}: " in str(caught.value)


ADVISED = [case[:2] for case in REFUSED if len(case[1]) < 999]


def test_the_advice_in_a_refusal_works(read):
    """Gives the flag, or comments the line out, and that complaint must be gone."""
    followed = 0
    for suffix, text in ADVISED:
        with pytest.raises(InputError) as caught:
            read(suffix, text)
        first, lines, flags = caught.value, text.split("\n"), []
        if "--ignore" in first.cause:
            flags = shlex.split(printable(first.cause.partition("--ignore")[2][1:]))[:1]
        elif "put '# ' before" in first.cause:
            row = int(first.place.removeprefix("line ")) - 1
            lines[row] = f"# {lines[row]}"
        else:
            continue
        followed += 1
        try:
            read(suffix, "\n".join(lines), *flags)
        except InputError as second:
            assert second.cause != first.cause if flags else second.place != first.place, text
    assert followed > 30


def test_too_many_rows_are_refused_before_they_are_read(read, monkeypatch):
    monkeypatch.setattr("gridplay.commands.board.model.sheet.MAX_ROWS", 3)
    for text in 'from,to,note\n# a\n\n1,9,"x\n2,9"\n3,9\n', "size 9\n# 2 9\nnone\n1 9\nL 3 9\n":
        assert len(read("csv", text + "4,9\n").jumps) == 3
        with pytest.raises(InputError, match="board.csv: there are more jumps"):
            read("csv", text + "4,9\n5,9")
    with pytest.raises(InputError, match="line 2: there are more jumps"):
        read("txt", "1-9, 2-9\n3-9, 4-9")


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("csv", "Name,Value,Notes\nBoard size,30,6 x 5\nStart,1\nFaces,4\nOvershoot,Bounce,\nnone"),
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


def test_what_is_not_understood_can_be_ignored(read):
    text = "font: {size: 12}\ndice: 2\nwarps: {9: 31}\nladders: {4: 14}"
    names = ["font/size", "dice", "warps"]
    for count, name in enumerate(names):
        with pytest.raises(InputError, match=name):
            read("yaml", text, *names[:count])
    sheet = read("yaml", text, *names)
    assert len(sheet.jumps) == 1 and sheet.settings == {} and sheet.warnings == []
    sheet = read("csv", "from,to,Cost,\n4,14,2,7", "cost", "column 4")
    assert [jump[:2] for jump in sheet.jumps] == [(4, 14)]
    sheet = read("json", '{"a": {"snakes": [[9, 1]]}, "b": {"snakes": [[8, 1]]}}', "a")
    assert [jump[:2] for jump in sheet.jumps] == [(8, 1)]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("csv", "from,to,Regel\n4,14,\n16,6,gestrichen"),
        ("yaml", "Regel: Sechs würfelt nochmal\nladders: {4: 14}"),
        ("json", '[{"from": 4, "to": 14, "Regel": "aussetzen"}]'),
    ],
)
def test_mere_words_may_be_a_rule(read, suffix, text):
    with pytest.raises(InputError, match="--ignore Regel"):
        read(suffix, text)
    assert read(suffix, text, "Regel").jumps[0][:2] == (4, 14)
    assert read(suffix, text.replace("Regel", "note")).jumps[0][:2] == (4, 14)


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


def test_a_choice_is_one_however_its_name_is_typed(read):
    sheet = read("csv", "from,to,choice\n0,0,Le café\n0,1,le  CAFE\u0301")
    assert sheet.choices == ["Le café"]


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
        (suffix, text.encode(errors="surrogateescape"))
        for suffix, text, *_ in SAME_BOARD + TITLED + REFUSED
        if len(text) < 999
    ]
    for case in json.loads((AS_SAVED / "index.json").read_text()):
        seeds += [(name.split(".")[1], (AS_SAVED / name).read_bytes()) for name in case["files"]]
    generator, others, accepted, rounds = random.Random(1), [data for _, data in seeds], 0, 10_000
    for _ in range(rounds):
        suffix, data = generator.choice(seeds)
        (path := tmp_path / f"fuzzed.{suffix}").write_bytes(mutate(generator, data, others))
        try:
            read_files([path], sheet := Sheet())
        except InputError as error:
            assert error.file == path and error.cause
        else:
            assert all(0 <= square < gp.MAX_CELLS for jump in sheet.jumps for square in jump[:2])
            accepted += 1
    assert rounds // 20 < accepted < rounds // 2
