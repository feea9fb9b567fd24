"""What may be done to trained vectors before they are written. It reads only words and counts."""

from wordlab.kernels.padded_rows import Floats
from wordlab.methods import method_for
from wordlab.methods.declaration import Settings
from wordlab.vectors.spelling import blend
from wordlab.vocabulary.encoded import EncodedSample


def finish(vectors: Floats, sample: EncodedSample, settings: Settings) -> Floats:
    if not method_for(settings).blends_spelling(settings):
        return vectors
    return blend(sample.words, vectors, sample.counts, settings["min_n"], settings["max_n"])
