"""Training one model into its folder: the vectors, and the record of how they were made."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import metadata
from pathlib import Path

from wordlab.files.atomic import atomic, partial_name, write_json
from wordlab.kernels.cpu import CPU_NAME
from wordlab.methods import method_for
from wordlab.methods.declaration import Settings
from wordlab.methods.protocol import Inputs
from wordlab.training.loop import fit
from wordlab.training.stages import RECORD_FILE, VECTORS_FILE
from wordlab.vectors.writing import write_word2vec

FORMAT_VERSION = 1
_LIBRARIES = ("wordlab", "numpy", "numba", "icu4py")


def train_model(
    settings: Settings,
    inputs: Inputs,
    folder: Path,
    identity: str,
    threads: int,
    writing: Callable[[Path], AbstractContextManager[Path]] = atomic,
) -> None:
    """Write vectors.bin and model.json. `identity` stands for the contents of the inputs."""
    method = method_for(settings)
    libraries = [*_LIBRARIES, *["gensim"] * (method.engine == "gensim")]
    libraries += ["simplemma"] * bool(settings.get("lemmatize"))
    provenance = {
        "settings": settings,
        "identity": identity,
        "revisions": method.revisions(settings),
        "versions": {name: metadata.version(name) for name in libraries},
    }
    checkpoint = folder / "checkpoint.npz"
    trained = fit(settings, inputs, threads, folder.name, checkpoint, provenance)
    record = {
        "format_version": FORMAT_VERSION,
        **provenance,
        "settings": trained.settings,
        "cpu": CPU_NAME,
        "threads": threads,
        "train_seconds": sum(epoch["seconds"] for epoch in trained.epochs),
        "unit": trained.unit,
        "epochs": trained.epochs,
    }
    with writing(folder / VECTORS_FILE) as partial:
        write_word2vec(partial, inputs.sample.words, trained.vectors)
    with writing(folder / RECORD_FILE) as partial:
        write_json(partial, record)
    checkpoint.unlink(missing_ok=True)
    partial_name(checkpoint).unlink(missing_ok=True)
