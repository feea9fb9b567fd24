"""Train one model."""

import argparse
import json
from pathlib import Path

from wordlab.cooccurrence.records import Records
from wordlab.errors import plain_errors
from wordlab.files.atomic import atomic
from wordlab.files.owned import Owned
from wordlab.machine import affordable_mb
from wordlab.methods.protocol import Inputs
from wordlab.training.model_folder import train_model
from wordlab.vocabulary.encoded import EncodedSample
from wordlab.workflow.places import RESULTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settings", type=json.loads, required=True)
    parser.add_argument("--sample", type=Path, required=True)
    parser.add_argument("--cooccurrence", type=Path)
    parser.add_argument("--identity", required=True)
    parser.add_argument("--memory-mb", type=int, required=True)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        records = args.cooccurrence and Records(args.cooccurrence)
        inputs = Inputs(EncodedSample(args.sample), records, affordable_mb(args.memory_mb))
        writing = Owned(RESULTS).writing if args.output.is_relative_to(RESULTS) else atomic
        train_model(args.settings, inputs, args.output, args.identity, args.threads, writing)


if __name__ == "__main__":
    main()
