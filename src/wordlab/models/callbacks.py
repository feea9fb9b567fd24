"""Code of the caller's that runs while a Word2Vec trains."""

from typing import Any


class CallbackAny2Vec:
    """Override any of these. Each may read the model's vectors, change them, or save the model."""

    def on_train_begin(self, model: Any) -> None:
        pass

    def on_epoch_begin(self, model: Any) -> None:
        pass

    def on_epoch_end(self, model: Any) -> None:
        pass

    def on_train_end(self, model: Any) -> None:
        pass
