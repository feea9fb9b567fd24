"""A run's tables, as DataFrames."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordlab.files.csv_files import unguard

if TYPE_CHECKING:
    import pandas as pd

from wordlab.files.naming import AnyPath

# A name such as "nan" or "007" would otherwise be read as a number.
_TEXT_COLUMNS = ["experiment", "model", "corpus", "variant", "exam", "category", "word"]
_TEXT_COLUMNS += ["neighbour", "a", "b", "c", "expected", "predicted", "predicted_cosmul", "top_5"]
_TEXT_COLUMNS += ["label", "reference", "phrase", "words", "distinctive_words", "vectors"]


def read_summary(folder: AnyPath = ".") -> pd.DataFrame:
    """The summary of the run in `folder`: a row for each model of each experiment.

    For any folder but the current one, `vectors` holds absolute paths. Those load as they are,
    and also after they are joined to the folder.
    """
    summary = read_table(Path(folder, "results", "summary.csv"))
    if Path(folder) != Path():
        summary["vectors"] = [str(Path(folder, path).absolute()) for path in summary["vectors"]]
    return summary


def read_table(path: AnyPath) -> pd.DataFrame:
    """Any CSV file of a run. Words such as `null`, `nan` and `=1+1` come back as themselves."""
    import pandas as pd

    text = dict.fromkeys(_TEXT_COLUMNS, str)
    table = pd.read_csv(path, dtype=text, keep_default_na=False, na_values=[""])
    for column in table.select_dtypes(exclude=["number", "bool"]):
        table[column] = table[column].map(
            lambda cell: unguard(cell) if isinstance(cell, str) else cell
        )
    return table
