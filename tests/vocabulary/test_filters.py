# ruff: noqa: RUF001
import re
from unicodedata import category, normalize

import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st

from tests import oracle
from tests.corpus.stages import decoded, sample_of, seeded, write_parts
from wordlab.corpus.tokens.segmenting import UNSPACED_LETTER
from wordlab.errors import WordlabError
from wordlab.vocabulary.filters import PLAIN_CHARACTERS, apply_token_rule

PIECES = st.sampled_from([*"aZ_7 \t-'éİßΣ²\u0301\xa0한", "otter", "abcdefg", "Abcdefgh"])
LINES = st.lists(PIECES | st.characters(codec="utf-8", exclude_characters="\r\n\0\ufeff")).map(
    "".join
)
PLAIN_RULES = {
    "letters": lambda line: oracle.tokenize(line),
    "english": lambda line: [
        word for word in oracle.tokenize(line) if word.isascii() and word.isalpha()
    ],
    "whitespace": str.split,
}


@pytest.mark.parametrize("rule", PLAIN_RULES)
@seeded
@given(lines=st.lists(LINES, max_size=6))
@example(lines=["ΟΔΟΣ ΟΔΟΣ.Α _ox o_x ox_ a1bc abcdefghijklmno abcdefghijklmnop İstanbul"])
def test_token_rules_equal_wikicorpus_and_split(tmp_path, rule, lines):
    lines = [*lines, "otter river " * 100]  # so that the text is never mostly in another script
    sample = sample_of(write_parts(tmp_path, "\n".join(lines)), tokens=rule)
    if rule != "whitespace":
        lines = [normalize("NFC", line).replace("İ", "I") for line in lines]
    assert decoded(sample) == list(filter(None, map(PLAIN_RULES[rule], lines)))


def plain_words(line):
    """The definition, a character at a time, for text with no invisible character."""
    words = [""]
    for character in line:
        kind = "L" if character == "_" else category(character)[0]
        if kind in "LN" or (kind == "M" and words[-1]):
            words[-1] += character
        else:
            words.append("")
    lower = (normalize("NFC", word).lower().replace("i\u0307", "i") for word in words if word)
    return [normalize("NFC", word) for word in lower]


SPECIAL = rf"\p{{Default_Ignorable_Code_Point}}|{UNSPACED_LETTER}|[\u05f3\u05f4\u0640]"
VISIBLE = st.characters(categories=["L", "M", "N", "P", "S", "Zs"]).filter(
    lambda character: not regex.match(SPECIAL, character)
)


@seeded
@given(lines=st.lists(st.lists(PIECES | VISIBLE).map("".join), max_size=6))
def test_words_are_runs_of_letters_marks_digits_and_underscores(tmp_path, lines):
    lines = [*lines, "otter river " * 100]
    sample = sample_of(write_parts(tmp_path, "\n".join(lines)), tokens="words")
    assert decoded(sample) == list(filter(None, map(plain_words, lines)))


def test_the_characters_that_are_spared_the_rules_need_none():
    every = "".join(re.findall(f"[{PLAIN_CHARACTERS}]", "".join(map(chr, range(0x10000)))))
    assert {apply_token_rule("words", every), apply_token_rule("whitespace", every)} == {every}


def test_a_word_does_not_depend_on_whether_its_neighbours_are_ascii():
    text = "".join(f"A{chr(code)}b " for code in range(128))
    assert apply_token_rule("words", text).split() == apply_token_rule("words", f"{text}…").split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Well-known café, 3D a new_york", "well known café 3d a new_york"),
        ("Für Wirtschaftswachstum können große", "für wirtschaftswachstum können große"),
        ("İzmir, I\u0307zmir i\u0307zmir ılık", "izmir izmir izmir ılık"),
        ("covid19 user17 9e3779b1 1042 federal_government", None),
        ("भारत एक विशाल देश है। हिन्दी", "भारत एक विशाल देश है हिन्दी"),
        ("தமிழ் ஒரு மொழி שָׁלוֹם كَتَبَ", None),
        ("می\u200cخواهم ශ්\u200dරී അവന്\u200d", None),
        ("\u200cکتاب\u200c \u200fשלום\u200e", "کتاب שלום"),
        ("Wirt\xadschaft one\u200btwo\ufeffthree", "wirtschaft one two three"),
        ("ΟΔΟΣ.ΟΔΟΣ de\u0301ja\u0300", "οδος οδος déjà"),
        ("I ❤\ufe0f otters 👩\u200d🔬", "i otters"),
        ("한국어는 띄어쓰기를 합니다.", "한국어는 띄어쓰기를 합니다"),
    ],
)
def test_words_of_every_script_stay_whole(tmp_path, text, words):
    sample = sample_of(write_parts(tmp_path, text), tokens="words")
    assert decoded(sample) == [(words or text).split()]


def test_typeset_english_and_russian_letters_are_accepted(tmp_path):
    english, russian = write_parts(
        tmp_path, "“We don’t know,” said the café’s owner", "Выдра, река"
    )
    assert decoded(sample_of([english])) == [["we", "don", "know", "said", "the", "owner"]]
    assert decoded(sample_of([russian], tokens="letters")) == [["выдра", "река"]]


def test_decomposed_accents_and_a_stray_nul_split_no_word(tmp_path):
    parts = write_parts(tmp_path, normalize("NFD", "Déjà vu\0 encore"))
    assert decoded(sample_of(parts, tokens="letters")) == [["déjà", "vu", "encore"]]


def test_whitespace_keeps_every_word_as_it_is(tmp_path):
    words = [
        "國王",
        "。",
        "NA",
        "nan",
        "null",
        '"',
        "=sum(1)",
        "<script>",
        "<unk>",
        "Ox",
        "ox",
        ":",
    ]
    text = "\u3000".join(words[:3]) + " " + " ".join(words[3:])
    assert decoded(sample_of(write_parts(tmp_path, text), tokens="whitespace")) == [words]


def test_lemmas_obey_the_token_rule_and_the_stop_words(tmp_path):
    parts = write_parts(tmp_path, "Mice were walking in Paris with me, past systems")
    lemmas = ["mouse", "be", "walk", "in", "paris", "with", "me", "past", "system"]
    assert decoded(sample_of(parts, lemmatize=True)) == [lemmas]
    without_stop_words = sample_of(parts, lemmatize=True, stopwords="remove")
    assert decoded(without_stop_words) == [["mouse", "walk", "paris", "past"]]
    with pytest.raises(WordlabError, match=r"lemmatize: .*'zz'"):
        sample_of(parts, lemmatize="zz")


@pytest.mark.parametrize("rule", ["letters", "english"])
def test_the_turkish_capital_i_stays_in_its_word(rule):
    assert apply_token_rule(rule, "İzmir İZMİR") == "izmir izmir"
