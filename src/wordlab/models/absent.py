"""What gensim has and wordlab lacks. Its classes can be imported, and say so when they are used."""

from typing import Any, NoReturn

from wordlab.errors import WordlabError


class AbsentError(WordlabError, NotImplementedError):
    def __init__(self, what: str, advice: str = "") -> None:
        super().__init__(what, advice)

    def __str__(self) -> str:
        return "wordlab has no {}; {}".format(*self.args)


class _Absent:
    _ADVICE: str

    def __init__(self, *_: Any, **__: Any) -> None:
        self.load()

    @classmethod
    def load(cls, *_: Any, **__: Any) -> NoReturn:
        raise AbsentError(cls.__name__, cls._ADVICE)


class Doc2Vec(_Absent):
    _ADVICE = "for a vector for each text, use wordlab.train(texts).embed(texts)"


class TaggedDocument(Doc2Vec):
    pass


class FastText(_Absent):
    _ADVICE = "use wordlab.train(texts, min_n=3, max_n=6), and its guess(word) for unknown words"


class FastTextKeyedVectors(FastText):
    pass
