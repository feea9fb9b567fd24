"""The files and revisions of the tables and the report."""

from wordlab.files.stage import Stage

PAGE_FILE = "report.html"
EXHIBIT_FOLDERS = ("figures", "tables")  # the report names the files in these as it goes

TABLES = Stage("tables", revision=3, files=("summary.csv", "categories.csv", "vocabulary.csv"))
REPORT = Stage("report", revision=8, files=(PAGE_FILE,))
