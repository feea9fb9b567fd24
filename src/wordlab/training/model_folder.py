"""Training one model into its folder: the vectors, and the record of how they were made."""

from importlib import metadata
from pathlib import Path

from wordlab.files.atomic import partial_name, write_json
from wordlab.kernels.jit import CPU_NAME
from wordlab.methods import method_for
from wordlab.methods.declaration import Settings
from wordlab.methods.protocol import Inputs
from wordlab.training.loop import fit
from wordlab.vectors.writing import write_word2vec

FORMAT_VERSION = 1
_LIBRARIES = ("wordlab", "numpy", "numba")


def train_model(
    settings: Settings, inputs: Inputs, folder: Path, identity: str, threads: int
) -> None:
    """Write vectors.bin and model.json. `identity` stands for the contents of the inputs."""
    method = method_for(settings)
    libraries = [*_LIBRARIES, *["gensim"] * (method.engine == "gensim")]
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
    # An earlier model stays until both new files are whole, and no record describes other vectors.
    vectors, description = folder / "vectors.bin", folder / "model.json"
    staged = {path: path.with_name(f".new.{path.name}") for path in (vectors, description)}
    write_word2vec(staged[vectors], inputs.sample.words, trained.vectors)
    write_json(staged[description], record)
    description.unlink(missing_ok=True)
    for path, new in staged.items():
        new.replace(path)
    checkpoint.unlink(missing_ok=True)
    partial_name(checkpoint).unlink(missing_ok=True)
