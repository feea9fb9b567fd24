"""Turn the sampled articles of a part into ids."""

from pathlib import Path

from wordlab.corpus.find.file_list import FileList, file_list_parser
from wordlab.corpus.tokens.held_out import HeldOut
from wordlab.corpus.tokens.stages import HELD_OUT_FILE
from wordlab.corpus.tokens.tokenising import tokenise
from wordlab.errors import plain_errors
from wordlab.files.atomic import read_json


def main() -> None:
    parser = file_list_parser(__doc__)
    parser.add_argument(
        "--earlier", type=Path, nargs="*", default=[], help="counts of earlier parts"
    )
    parser.add_argument("--ratio", type=float, required=True)
    parser.add_argument("--sample-seed", type=int, required=True)
    parser.add_argument("--segment", action="store_true", help="cut Chinese and the like")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        earlier_articles = sum(read_json(count)["articles"] for count in args.earlier)
        blocks = FileList.from_arguments(args).blocks()
        held_out = HeldOut()
        tokenise(
            held_out.watch(blocks, args.sample_seed, earlier_articles),
            [*map(str, args.part)],
            earlier_articles,
            args.ratio,
            args.sample_seed,
            args.output,
            segment=args.segment,
            threads=args.threads,
        )
        held_out.write(args.output / HELD_OUT_FILE)


if __name__ == "__main__":
    main()
