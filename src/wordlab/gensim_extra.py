"""gensim is optional, since PyPI has no build of it for the Pythons that wordlab runs on."""

from importlib.util import find_spec

from wordlab.errors import WordlabError


def require_gensim(feature: str) -> None:
    if not find_spec("gensim"):  # importing it would take a second
        raise WordlabError(
            f"{feature} needs gensim, which is not installed; install wordlab in an environment "
            "made by `conda create -n wordlab -c conda-forge python=3.14 gensim pip`"
        )
