import itertools
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenzi_gui.engine.dice import Dice
from tenzi_gui.rolls.notation import whole_text
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.text.errors import InputError

SAME = [
    ("4d6kh3", "4d6k3", "4D6 KH 3", "4d6\xa0kh3", "/r 4d6kh3", "/gmroll 4d6k3 # stats", "!roll 4d6k3", "[[4d6kh3]]"),
    ("4d6dl1", "4d6d1", "4d6pl1", "4d6dl", "4d6d", "4d6-L", "4d6 - l"),
    ("d20+5d6dl1dh1+2", "d20+5d6-L-H+2"),
    ("4d6dh1", "4d6ph1", "4d6-H"),
    ("2d20kh1", "2d20kh", "2d20k"),
    ("1d6!", "1d6x", "1d6e6", "1d6!=6", "1d6!6"),
    ("2d6min3", "2d6mi3"),
    ("2d6max4", "2d6ma4"),
    ("1d6ro1", "1d6r1"),
    ("5d10cs>=8df=1", "5d10cs>=8f1", "5d10>=8f1", "5d10cs≥8f=1"),
    ("d20-1", "1d20+-1", "d20−1", "d20 – 1"),
    ("2*d6", "2×d6"),
    ("d6/2", "d6//2", "floor(d6/2)", "floor((d6/2))"),
    ("d100", "d%", "1d%"),
    ("adv(d20)+5", "1d20+5 adv", "d20+5 advantage", "d20+5 with advantage", "d20+5 w/ adv", "d20+5 ADV # stealth"),
    ("5+dis(d20)", "5+1d20 dis", "5+d20 disadvantage"),
    ("{d6,d8}kh1", "(d6,d8)kh1", "max(d6,d8)"),
    ("2d6", "7 (2d6)", "2d6[fire]", "2d6 fire damage", "Red dragon: 2d6", "/r 2d6 red dragon"),
    ("1+(2dF)", "1+2dF", "1 + 2df"),
    ("(d4)dF", "(1d4)df", "[[ [[1d4]]dF ]]"),
    ("2d6", "2W6", "2d6.", "2 d 6", "2d{1..6}", "2d6 // axe", "[[/r 2d6 # Bite]]{Chomp}", 'output 2d6 named "x"'),
    ("2d6+3", '[[/damage formula="2d6 + 3" type=fire format=long]]', "[[/heal 2d6+3 temp average=true]]"),
    ("d6+d4", "[[/damage 1d6 fire & 1d4 cold average]]", "[[1d6]] + [[1d4]]", "3 (1d6) fire plus 2 (1d4) cold damage"),
    ("(d20+5)*2", "[[1d20+5]]*2"),
    ("(3d6)>=4", "output 3d6 >= 4", "3d6 vs DC 4"),
    ("max(d8!, d6!)", "output [highest of [explode d8] and [explode d6]]"),
    ("4d6kh2", "{4d6}kh2"),
    ("3d20cs>=16", "{3d20+5}>=21", "{3d20+5}cs>=21"),
    ("6d10!>=9cs>=8", "6d10>=8!>=9", "6d10cs>=8x>=9", "6d10cs>=(5+3)!>=9"),
    ("6d6ro1cs=6", "6d6r1=6"),
    ("4d6dl1s", "4d6sdl1", "4d6sadl1"),
    ("adv(2d6)", "{2x 2d6}kh1", "{2#2d6}kh1"),
    ("adv(2d20)", "adv(2 d20)", "adv (2d20)"),
    ("max(4, d8)", "max(4,d 8)"),
    ("(d4)!=2", "d4≠2"),
]


@pytest.mark.parametrize("spellings", SAME, ids=lambda spellings: spellings[0])
def test_each_spelling_means_the_same(spellings):
    assert [parse(text).node for text in spellings] == [parse(spellings[0]).node] * len(spellings)


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("2d6ro<2", "<=2"),
        ("1d6!>5", ">=5"),
        ("1d6r1", "rr1"),
        ("3d6>4", "(3d6)>4"),
        ("10d10>=8", "(10d10)>=8"),
        ("1d20cs>18", "highlights"),
        ("4d6kh5", "Only 4 dice"),
        ("1d6!=5", "(1d6)!=5"),
        ("2d6!kh1", "!!"),
        ("3 (2d6)", "3*(2d6)"),
        ("1d20+13>21", "write 1d20+13>=21"),
        ("1d100<50", "write 1d100<=50"),
        ("4d6kh3r1", "4d6rr1kh3"),
        ("4d6kh1kl1", "Avrae"),
        ("1d6e5e6", "!>=5"),
        ("2d6ro1ro2", "ro<=2"),
        ("1d6/2*2", "Avrae rounds"),
        ("d6/2+d8/2", "Avrae rounds"),
        ("4d6 ! Damage", "Dice Maiden"),
        ("2d6r<2", "rr<=2"),
        ("{2d6, 2d6}>=10", "({2d6, 2d6})>=10"),
        ("{3d20+5}>=21", "({3d20+5})>=21"),
        ("2d20r1=1kh", "Foundry"),
    ],
)
def test_text_that_other_tools_read_differently_gets_a_notice(text, mention):
    assert mention in " ".join(parse(text).notices)


@pytest.mark.parametrize(
    "text", ["8d6>=28", "2d6>=7", "4d6k3", "(3d6)>4", "1d20>=15", "2d6!!kh1", "8d6 fire damage", "d6 # half"]
)
def test_plain_text_gets_no_notice(text):
    assert parse(text).notices == ()


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("", "Type a roll", ""),
        ("1d20+", "unfinished", "+"),
        ("adv(d20", "closing \\)", "0"),
        ("3+d0", "sides", "0"),
        ("1+d6/(d4-1)", "divide by zero", "d6/(d4-1)"),
        ("d1!", "never ends", "d1!"),
        ("d6!>0", "never ends", "d6!>0"),
        ("d2rr1rr2", "never ends", "d2rr1rr2"),
        ("1d20+@mod", "character sheet", "@mod"),
        ("1d20+@{str}", "character sheet", "@{str}"),
        ("2d6x2", r"\*2.*!2", "x2"),
        ("1d4d6", r"dl6.*\(1d4\)d6", "d6"),
        ("10d10>=(5+3)", "10d10cs>=8", "10d10>=(5+3)"),
        ("ceil(d6/2+1)", "directly inside", "d6/2+1"),
        ("1d20 1d4", "cannot be read", "1d4"),
        ("4d6 kx3", "two readings", "x3"),
        ("8d6 fire b3", "looks like notation", "b3"),
        ("3(1d4+1)", r"3\*\(d4\+1\).*\{3x d4\+1\}", "3(1d4+1)"),
        ("d10000rr<10000", "rerolls included", "d10000rr<10000"),
        ("101x d6", "100 times", "101x"),
        ("d{1..10001}", "10,000 faces", "1..10001"),
        ("d{5..1}", "no faces", "5..1"),
        ("match(d6+1)", "only dice", "match(d6+1)"),
        ("if(d6, 1)", "a test and two rolls", "if(d6, 1)"),
        ("let a = d6; let a = d8; a", "already", "a"),
        ("let a = a+1; a", "before it is rolled", "a"),
        ("let d6 = 3; d6", "already has a meaning", "d6"),
        ("5d10cs>=(d6)", "fixed number", "(d6)"),
        ("{2d6-d4}kh1", "die by die", "{2d6-d4}kh1"),
        ("2d6 adv", "there is none", "adv"),
        ("d20+d20 adv", "several", "adv"),
        ("d6*1.5", "whole numbers", "."),
        ("10001d6", "10,000 dice", "10001d6"),
        ("d10001", "10,000 sides", "10001"),
        ("1000d10000", "1,000,000 values", "1000d10000"),
        ("(d4-2)d6", "negative", "(d4-2)d6"),
    ],
)
def test_a_refusal_names_its_cause_and_place(text, cause, place):
    with pytest.raises(InputError, match=cause) as refusal:
        parse(text)
    assert text[slice(*refusal.value.place)] == place


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1+" * 500 + "1", "1,000 characters"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"),
        ("adv(" * 40 + "d20" + ")" * 40, "10,000 dice"),
        ("adv(" * 40 + "1" + ")" * 40, "parts"),
        ("9" * 900 + "d6", "at most"),
        ("(10000d6)d6", "10,000 dice"),
        ("d10000!>1", "at most"),
    ],
    ids=lambda text: text[:20],
)
def test_whatever_is_past_a_limit_is_refused_by_name(text, limit):
    with pytest.raises(InputError, match=limit):
        parse(text)


@pytest.mark.parametrize("text", ["d6/(2*220d20-4621)", "d6/(2*4000d20-8001)", "d6/(d3rr2-2)", "d6/(d6!-6)", "9/2d6!p"])
def test_a_divisor_that_is_never_zero_is_accepted_however_slow_the_machine(text, monkeypatch):
    seconds = itertools.count(step=1000)
    monkeypatch.setattr(time, "thread_time", lambda: next(seconds))
    assert parse(text).node.name == "floor"


@pytest.mark.parametrize("text", ["d6/(2*220d20-4620)", "d6/(d6!-7)", "1/d{-1,0,1}", "1/if(d2=1, 0, 3)", "1/2d6!pkl1"])
def test_a_divisor_that_can_be_zero_is_refused(text):
    with pytest.raises(InputError, match="divide by zero"):
        parse(text)


def test_the_plainest_rolls_are_read_without_the_grammar_as_they_are_with_it():
    for parts in itertools.product(("", "0", "1", "07", "99"), ("d1", "d20", "d999"), ("", "+0", "-0", "+3", "-999")):
        assert parse("".join(parts)) == whole_text.read("".join(parts))


def test_a_divisor_may_pass_zero_without_touching_it():
    assert Roll("12/(2*d6-7)").exact()[0].values.tolist() == [-12, -4, -3, 2, 4, 12]


@pytest.mark.parametrize("label", ["<b>x</b>", "Fire Bolt", "für Jörg", "R&D"])
def test_labels_are_kept_as_typed(label):
    assert Roll(f"{label}: d20").label == Roll(f"d20 # {label}").label == parse(f"d20[{label}]").tags[0] == label


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("dis(adv(d20))", "Roll a d20 with advantage twice, and keep the lower result."),
        ("4d6dl1", "Roll 4 d6s, dropping the lowest."),
        ("2d6ro<=2+4", "Roll (2 d6s, rerolling 2 or less once) plus 4."),
        ("2d6>=7", "Succeed if the total of 2 d6s is at least 7."),
        ("3d6>4", "Roll 3 d6s, counting those that show more than 4."),
        ("{2d6,d12}>=9", "Roll 2 d6s and a d12, counting the totals that come to 9 or more."),
        ("2d{0..9}", "Roll 2 dice with faces {0..9}."),
        ("match(5d6)>=4", "Succeed if the size of the largest group of equal faces among 5 d6s is at least 4."),
        ("if(d20>=11, 2d6, 0)", "If a d20 is at least 11, take 2 d6s; otherwise take 0."),
        ("let x = d6; x*x", "Roll a d6 once, and call it “x”. Take “x” times “x”."),
        ("6x d6", "Roll a d6. Do that 6 times, for 6 separate results. The odds are those of one."),
        ("ceil(d6/2)", "Roll a d6 divided by 2, rounded up."),
    ],
)
def test_the_reading_says_what_is_rolled(text, words):
    assert parse(text).reading == words


PIECES = [
    *"0126d%f+-*/(){},[]#@!<>= xe.²٣",
    "20",
    "d6",
    "d20",
    "4d6",
    "kh",
    "dl",
    "ro",
    "rr",
    "!!",
    "!p",
    "cs",
    "min",
    "adv",
    "abs(",
    "ceil(",
    *("match(", "if(", "let a=", ";", "a", "6x ", "d{", "..", ":", "[[", "]]", "//", "cf", "s", "r1=1", "output "),
    *(
        " drop lowest",
        " half",
        " crit",
        " no ",
        " and ",
        " or ",
        " vs DC 9",
        " fire",
        " two ",
        " twice",
        " highest of ",
    ),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20).map("1d20{}".format))
def test_any_text_is_rolled_or_refused_with_its_place(text):
    try:
        roll = Roll(text)
    except InputError as error:
        assert 0 <= error.place[0] <= error.place[1] <= len(text)
    else:
        assert roll.parsed.reading.endswith(".")
        assert parse(roll.parsed.notation).node == roll.parsed.node
        assert roll.replay(Dice(1), 2, [1])[0].total == roll.simulate(Dice(1), 2)[0][1]
