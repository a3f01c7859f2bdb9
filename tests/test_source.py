import shutil

import numpy as np
import pytest
from playing import matrix

from knowledge.deck import KINDS
from knowledge.errors import Refusal
from knowledge.source.derive import Derivation
from knowledge.source.lint import source_faults
from knowledge.source.parse import DATA, read_source

CATALOGUE = """
? real | Is it real? | 真实吗？ | kind=basic group=reality opposite=fictional
? fictional | Is it fictional? | 虚构吗？ | kind=basic group=reality opposite=real
? famous | Is it famous? | 有名吗？ | kind=basic real
? entertainer | Is it in show business? | 是艺人吗？ | kind=field famous
? music | Is it musical? | 搞音乐吗？ | kind=field entertainer use=crowd
? singer | Does it sing? | 唱歌吗？ | kind=field music demand=1.5
? rapper | Does it rap? | 说唱吗？ | kind=field music singer:0.7 !tenor
? tenor | Is it a tenor? | 是男高音吗？ | kind=field singer err=0.2
? glasses | Glasses? | 戴眼镜吗？ | kind=looks base=0.1
? asia | From Asia? | 来自亚洲吗？ | kind=country
? over-40 | Over 40? | 过了四十吗？ | kind=age for=real when=age>40
? before-2010 | Older than 2010? | 早于2010年吗？ | kind=age for=fictional when=debut<2010
? whole-group | A band? | 是乐队吗？ | kind=basic use=apart famous
? band-asia | Are they from Asia? | 他们来自亚洲吗？ | kind=country for=whole-group rewords=asia
? kids | | | use=flag
= japan | country | Japan | 日本 | | asia
= france | country | France | 法国 | |
= pixar | studio | Pixar | 皮克斯 | |
= cars | from | Cars | 赛车总动员 | 2006 | pixar kids
= cars-2 | from | Cars 2 | 赛车总动员2 | 2021 | cars
= up | from | Up | 飞屋环游记 | 2009 | pixar
> old-cars | cars
"""


def record(marks, name="Ada", years="1986-"):
    return f"{name.lower()} | {name} | {name}氏 | | 3 | {years} | {marks} | A person | 一个人"


def derive(folder, *lines, file="field/people.txt"):
    (folder / file).parent.mkdir(parents=True)
    shutil.copy(DATA / "catalogue" / "attributes.txt", folder)
    (folder / "traits.txt").write_text(CATALOGUE, "utf-8")
    (folder / file).write_text("\n".join(lines), "utf-8")
    return Derivation(read_source(folder))


def shares(deck, id):
    return {q.id: deck.share(deck.rows[id], column) for column, q in enumerate(deck.questions)}


def test_the_catalogue_derives_the_rest(tmp_path):
    deck = derive(tmp_path, record("japan rapper")).deck()
    ada = shares(deck, "ada")
    assert [ada[id] for id in ("asia", "music", "real", "fictional")] == [1, 1, 1, 0]
    assert (ada["singer"], ada["over-40"], ada["glasses"]) == (0.7, 0.5, 0.1)
    stated = {q.id for q, is_ in zip(deck.questions, deck.stated_in(0), strict=True) if is_}
    assert stated == {"japan", "asia", "rapper", "music", "entertainer", "famous", "real"}


def test_a_character_inherits_from_its_work_and_an_actor_does_not(tmp_path):
    lines = record("cars", "Mater", ""), record("cars-2 !kids", "Finn", "")
    derivation = derive(tmp_path, *lines, record("entertainer starred=cars"))
    deck = derivation.deck()
    mater, finn, ada = (shares(deck, id) for id in ("mater", "finn", "ada"))
    assert (mater["pixar"], mater["fictional"], finn["cars"], ada["pixar"]) == (1, 1, 1, 0)
    assert mater["before-2010"] > 0.9 and finn["before-2010"] == 0
    assert deck.flags["kids"].tolist() == [deck.rows["mater"]]
    starred = deck.questions[deck.columns["starred=cars"]]
    assert (starred.en, starred.zh) == (
        "Has your character acted in Cars?",
        "TA演过《赛车总动员》吗？",
    )
    assert deck.columns["old-cars"] == deck.columns["cars"] and "up" not in deck.columns
    assert not source_faults(derivation)


def test_a_kind_gives_the_rates_unless_a_trait_has_its_own(tmp_path):
    deck = derive(tmp_path, record("singer")).deck()
    glasses, tenor = (deck.questions[deck.columns[id]] for id in ("glasses", "tenor"))
    assert (glasses.error_rate, glasses.unsure_rate) == KINDS["looks"]
    assert (tenor.error_rate, tenor.unsure_rate) == (0.2, KINDS["field"][1])


def test_a_weight_is_fame_times_demand(tmp_path):
    deck = derive(tmp_path, record("singer"), record("music", "Bo")).deck()
    assert deck.weights[[deck.rows["ada"], deck.rows["bo"]]].tolist() == [9, 6]


def test_a_mark_overrides_the_shared_one_and_caps_what_follows(tmp_path):
    ada = shares(derive(tmp_path, "@ singer glasses", record("!glasses ~music")).deck(), "ada")
    assert (ada["glasses"], ada["singer"], ada["music"], ada["famous"]) == (0, 1, 0.5, 0.5)


def test_a_silent_record_gets_a_part_of_its_crowds_rate(tmp_path):
    lines = [record("tenor", f"T{n}") for n in range(9)]
    deck = derive(tmp_path, *lines, record("singer"), record("rapper", "Bo")).deck()
    assert 0.05 < shares(deck, "ada")["tenor"] < 0.3 and shares(deck, "bo")["tenor"] == 0


def test_a_band_answers_in_its_own_words(tmp_path):
    deck = derive(
        tmp_path, record("japan singer"), record("whole-group japan", "Band", "1990")
    ).deck()
    assert (shares(deck, "band")["band-asia"], shares(deck, "ada")["band-asia"]) == (1, 0)


def test_a_records_file_has_no_effect(tmp_path):
    lines = [record(marks, f"N{n}") for n, marks in enumerate(["tenor", "rapper", "singer"] * 4)]
    one = derive(tmp_path / "a", *lines).deck()
    other = derive(tmp_path / "b", *lines[::-1], file="else/where.txt").deck()
    assert one.characters == other.characters and np.array_equal(matrix(one), matrix(other))


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ([record("real juggler")], "unknown trait juggler"),
        ([record("real starred=nothing")], "unknown trait starred=nothing"),
        ([record("real singer:1.5")], "a share is from 0 to 1"),
        ([record("japan france real")], "france and japan exclude each other"),
        ([record("cars up", years="")], "cars and up exclude each other"),
        ([record("rapper tenor")], "rapper and tenor exclude each other"),
        ([record("singer !real")], "contradicts"),
        ([record("real")] * 2, "the name Ada is also at"),
        ([record("real").replace("一个人", "")], "Chinese description"),
        ([record("real", years="soon")], "years look like"),
        ([record("real", years="1990")], "a real person's years"),
        ([record("glasses")], "neither real nor fictional"),
        (["? specs | Glasses? | 眼镜？ | kind=looks"], "is also at"),
        (["= cars | from | Autos | 汽车 | |"], "id cars is also at"),
        (["? odd | Is it odd? | | kind=trivia"], "in English and in Chinese"),
        (["? odd | Is it odd? | 怪吗？ |"], "needs a kind"),
        (["? odd | Is it odd? | 怪吗？ | kind=odd"], "unknown rule kind=odd"),
        (["? odd | Is it odd? | 怪吗？ | kind=trivia err=7"], "err=7 is not from 0 to 1"),
        (["? odd | Is it odd? | 怪吗？ | kind=trivia real:-1"], "real:-1 is not from 0 to 1"),
        (["= mars | planet | Mars | 火星 | |"], "unknown attribute planet"),
    ],
)
def test_faults_are_found(tmp_path, lines, fault):
    faults = source_faults(derive(tmp_path, *lines, record("real", "Zed")))
    assert any(fault in found and "field/" in found for found in faults), faults


def test_a_circle_of_implications_is_refused(tmp_path):
    with pytest.raises(Refusal, match="circle"):
        derive(tmp_path, "? a | A? | 甲？ | kind=trivia b", "? b | B? | 乙？ | kind=trivia a")


FAME = [
    f"? by-{year} | Famous by {year}? | {year}前？ | kind=age for=famous when=born<{year - 25}"
    for year in (1980, 2000, 2020)
]


@pytest.mark.parametrize(
    ("marks", "years", "expected"),
    [
        ("", "1900-1950", [1, 1, 1]),
        ("by-2000", "1930-", [0.25, 1, 1]),
        ("by-2000", "2005-", [0, 1, 1]),
        ("by-2000", "", [0.125, 1, 1]),
        ("by-1980:0.6", "1930-", [0.6, 1, 1]),
        ("old-hand", "1930-", [1, 1, 1]),
    ],
)
def test_a_marked_date_brings_the_looser_ones_and_outranks_only_the_stricter(
    tmp_path, marks, years, expected
):
    old_hand = "? old-hand | An old hand? | 是老手吗？ | kind=field by-2000"
    deck = derive(tmp_path, *FAME, old_hand, record(f"singer {marks}", years=years)).deck()
    assert [shares(deck, "ada")[f"by-{year}"] for year in (1980, 2000, 2020)] == expected


def test_a_person_with_no_years_is_presumed_alive_but_a_thing_is_not(tmp_path):
    lines = [
        "? alive | Alive? | 活着吗？ | kind=basic for=real base=0.9 when=living>0.5 edge=0.01",
        "? thing | A thing? | 是东西吗？ | kind=basic use=apart real",
    ]
    deck = derive(tmp_path, *lines, record("singer", years=""), record("thing", "Pan", "")).deck()
    assert (shares(deck, "ada")["alive"], shares(deck, "pan")["alive"]) == (0.9, 0)
