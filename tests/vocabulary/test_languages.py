# ruff: noqa: RUF001
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.stages import decoded, sample_of, seeded, write_parts
from wordlab.corpus.tokens.segmenting import segment
from wordlab.errors import WordlabError
from wordlab.vocabulary.filters import apply_token_rule
from wordlab.vocabulary.folding import fold
from wordlab.vocabulary.splitting import split_texts

# A bar stands where the written text has no space.
AS_WRITTEN = [
    "每天|吃|很多|魚|，|debian|項目|有|20|年|歷史|。",
    "人工|智能 改变|我们|的|生活",
    "インターネット|で|写真|を|見る|。|𠮷|と|人々",
    "นาก|อาศัย|อยู่|ใน|แม่น้ำ และ|กิน|ปลา|ทุก|วัน",
    "ພາສາ|ລາວ|ເປັນ|ພາສາ|ທາງການ",
    "ភាសាខ្មែរ|ជា|ភាសាផ្លូវការ",
    "မြန်မာဘာသာ|စကား|သည် မြန်မာနိုင်ငံ|၏ ရုံးသုံးဘာသာ|စကား|ဖြစ်သည်",
    "བོད|་|ཀྱི|་|སྐད|་|ཡིག|་|ནི|།",
    "the otter is called 水獺|或|海獺 in chinese",
]
SEGMENTED = [
    "水獺 住在 河 裡 ， 每天 吃 很多 魚 和 螃蟹 ， 中華人民共和國 也 有 水獺",
    "國立清華大學 自然語言處理 卡拉ok 課程 很 好",
    "カワウソ は 川 に 住ん で い ます 。 インターネット で 写真 を 見 まし た",
    "นาก อาศัยอยู่ ใน แม่น้ำ และ กิน ปลา ทุกวัน ที่ กรุงเทพมหานคร",
    "བཀྲ་ཤིས བདེ་ལེགས སློབ་གྲྭ་ཆེན་མོ",
]
PUNCTUATION = "，。၏་།"
GERMAN = "Die Liebe ist eine Frage der Würde, und ich liebe HÄUSER"


def words_in(tmp_path, *lines, **settings):
    """As training finds them. Every other reader of text must find the same."""
    settings = {"tokens": "words", **settings}
    articles = decoded(sample_of(write_parts(tmp_path, "\n".join(lines)), **settings))
    assert split_texts(lines, settings).lists() == articles
    return articles


def plain(text):
    return [word for word in text.replace("|", " ").split() if word not in PUNCTUATION]


def test_text_as_it_is_written_gives_words(tmp_path):
    lines = [line.replace("|", "") for line in AS_WRITTEN]
    assert words_in(tmp_path, *lines) == [*map(plain, AS_WRITTEN)]
    assert words_in(tmp_path, *lines, tokens="whitespace") == [*map(str.split, lines)]


@pytest.mark.parametrize("space", [" ", "  ", "\t", "\u3000", "\u200b"])
def test_segmented_text_stays_as_it_is_beside_text_that_is_not(tmp_path, space):
    lines = [line.replace(" ", space) for line in SEGMENTED]
    found = words_in(tmp_path, *lines, AS_WRITTEN[0].replace("|", ""))
    assert found == [*map(plain, [*SEGMENTED, AS_WRITTEN[0]])]


def test_a_space_before_a_comma_shows_that_a_line_of_idioms_is_segmented(tmp_path):
    idioms = ["忠言逆耳利于行", "良药苦口利于病"]
    segmented, written = words_in(tmp_path, " ， ".join(idioms), "， ".join(idioms))
    assert segmented == idioms and len(written) > 4


PIECES = st.sampled_from([*" \t\u3000。a한é😀་\u0e31\u3099", "中華", "人民", "𠮷", "อยู่", "ပ"])


@seeded
@given(st.lists(st.lists(PIECES | st.characters(codec="utf-8")).map("".join), max_size=5))
def test_segmenting_only_adds_spaces_and_takes_each_line_alone(texts):
    lines = [f"{text}\n".encode() for text in texts]
    whole = segment(b"".join(lines))
    assert whole == b"".join(map(segment, lines))
    assert whole.decode().replace(" ", "") == b"".join(lines).decode().replace(" ", "")


def test_other_scripts_never_reach_the_word_breaker():
    text = "Well-known “café” 😀 Выдра भारत 한국어 שלום\n".encode()
    assert segment(text) is text


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (["м'ясо", "м’ясо", "Мʼясо", "м`ясо"], "м'ясо"),
        (["п’ять", "П'ЯТЬ"], "п'ять"),
        (["צה״ל", 'צה"ל', "צה''ל", "צה”ל"], "צה״ל"),
        (["ג׳ירפה", "ג'ירפה", "ג’ירפה"], "ג׳ירפה"),
        (["ג'ורג'", "ג׳ורג׳"], "ג׳ורג׳"),
        (["الكتاب", "الكتـــاب"], "الكتاب"),
        (["Maße", "MAẞE"], "maße"),
        (["İstanbul", "I\u0307STANBUL"], "istanbul"),
        (["ΟΔΟΣ", "οδος"], "οδος"),
    ],
)
def test_a_word_is_whole_and_has_one_spelling_in_the_text_and_in_lookups(tmp_path, typed, word):
    assert words_in(tmp_path, " ".join([*typed, "ox"])) == [[word] * len(typed) + ["ox"]]
    assert {*map(fold, typed)} == {word}


def test_quotes_and_other_apostrophes_are_no_part_of_a_word():
    text = "'да' \"שלום\" 'עולם' don't l’eau п'a བདེ་ལེགས་"
    assert apply_token_rule("words", text) == "да שלום עולם don t l eau п a བདེ་ལེགས"


@pytest.mark.parametrize("rule", ["words", "letters"])
def test_german_nouns_are_not_lemmatised_to_verbs(tmp_path, rule):
    lemmas = "der liebe sein ein frage der würde und ich lieben haus"
    assert words_in(tmp_path, GERMAN, tokens=rule, lemmatize="de") == [lemmas.split()]


def test_capitals_do_not_change_english_lemmas(tmp_path):
    assert words_in(tmp_path, "Jobs jobs States", lemmatize=True) == [["job", "job", "state"]]


@pytest.mark.parametrize("text", [GERMAN, "Выдра живёт в реке", "每天吃很多魚"])
@pytest.mark.parametrize(
    ("setting", "way"),
    [({"stopwords": "remove"}, "`stopwords` to a file"), ({"lemmatize": True}, "`lemmatize: de`")],
)
def test_english_lists_on_another_language_are_an_error(tmp_path, text, setting, way):
    with pytest.raises(WordlabError, match=f"part_0.txt: .* is for English.*{way}"):
        words_in(tmp_path, text, **setting)


def test_english_that_has_lost_its_stop_words_is_still_english(tmp_path):
    found = words_in(tmp_path, "otters swim rivers 1984", stopwords="remove", lemmatize=True)
    assert found == [["otter", "swim", "river", "1984"]]
