"""What to say to someone who writes another tool's name for a setting."""

_OURS = {
    "size": "vector_size",
    "dim": "vector_size",
    "dimension": "vector_size",
    "dimensions": "vector_size",
    "iter": "epochs",
    "model": "method",
    "lr": "alpha",
    "learning_rate": "alpha",
    "token_rule": "tokens",
}
_ADVICE = {
    "sg": "ours is method: skipgram for sg=1, and cbow for sg=0",
    "workers": "ours is threads in wordlab.train, and --cores in a run",
    "sentences": "the text is the first argument of wordlab.train, and corpus in a config",
    "max_vocab_size": "there is none, as words are counted exactly; max_final_vocab caps them",
    "hs": "there is none: wordlab trains by negative sampling, which negative sets",
    "cbow_mean": "there is none: cbow always takes the mean",
    "update": "here you pass the earlier vectors as start",
    **dict.fromkeys(
        ["batch_words", "callbacks", "compute_loss", "sorted_vocab", "trim_rule"],
        "wordlab.models.Word2Vec takes it",
    ),
}
_ADVICE["corpus_file"] = _ADVICE["corpus_iterable"] = _ADVICE["sentences"]
_NONE = ("bucket", "comment", "hashfxn", "null_word", "word_ngrams")

HINTS = {
    **{name: f"the nearest valid one is {ours}" for name, ours in _OURS.items()},
    **{name: f"that is gensim's name, and {advice}" for name, advice in _ADVICE.items()},
    **dict.fromkeys(_NONE, "that is gensim's name, and there is none for it here"),
}
