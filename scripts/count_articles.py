"""Count a part's articles, so that later parts know where their draws start."""

from pathlib import Path

from wordlab.corpus.find.file_list import FileList, file_list_parser
from wordlab.corpus.formats.articles import count_lines
from wordlab.corpus.tokens.stages import COUNT_FILE
from wordlab.errors import plain_errors
from wordlab.files.atomic import write_json


def main() -> None:
    parser = file_list_parser(__doc__)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with plain_errors():
        files = FileList.from_arguments(args, check_encoding=False)  # tokenising checks it
        write_json(args.output / COUNT_FILE, {"articles": count_lines(files.blocks())})


if __name__ == "__main__":
    main()
