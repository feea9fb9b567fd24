"""Write a sample's lines as text."""

from pathlib import Path

from wordlab.corpus.find.file_list import FileList, file_list_parser
from wordlab.corpus.tokens.sampling import write_sample
from wordlab.corpus.tokens.stages import TEXT_FILE
from wordlab.errors import plain_errors


def main() -> None:
    parser = file_list_parser(__doc__)
    parser.add_argument("--ratio", type=float, required=True)
    parser.add_argument("--sample-seed", type=int, required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        write_sample(
            FileList.from_arguments(args).blocks(),
            args.ratio,
            args.sample_seed,
            args.output / TEXT_FILE,
        )


if __name__ == "__main__":
    main()
