# What to train. Every value that is set here is the default, so delete what you do not change.

# A folder, a file, a glob, a list of those, a URL, or a name: starter, course, text8.
# With none given, the files in data/ are used; with none there, the small starter corpus.
# corpus: my/texts

baseline:
  # These two follow the corpus: 0.2 and english for the course's parts, otherwise as shown.
  # ratio: 0.95             # share of the articles; the last twentieth is the cloze exam
  # tokens: words           # words | english | letters | whitespace
  # article: line           # line | paragraph | file: what an article of a text file is
  # text_column: text       # of a CSV, TSV, Parquet or JSON Lines file
  # max_tokens: 5000000     # cut the sample here, to match the sizes of two corpora
  sample_seed: 42           # which articles
  stopwords: keep           # keep | remove | a file of words
  lemmatize: false          # true for English, or a language's code such as de
  phrases: false            # true joins collocations, as in new_york
  # min_count: 5            # words seen fewer times are left out
  # max_final_vocab: 300000 # the most words to keep; no cap by default once you set min_count
  method: skipgram          # skipgram | cbow | positional | glove | svd | fasttext
  engine: native            # native | gensim (skipgram and cbow only)
  vector_size: 100
  seed: 42
  # Each method has its own defaults for these; the values shown are skipgram's.
  # A value that you set here holds for every method that has the setting.
  # window: 5
  # negative: 5
  # sample: 0.001
  # alpha: 0.025
  # epochs: 5

# Each experiment changes the baseline, and its lists are crossed. A model that two share is
# trained once. Yours replace the default ones, which vary the ratio, the method, the dimensions,
# the window and the seed. `only: {}` is the baseline alone.
# experiments:
#   methods: {method: [skipgram, positional]}
#   capacity: {vector_size: [100, 300], window: [5, 10]}

# Which words do groups of your documents use differently? Name a column, `file` or `folder`, or
# ranges: {column: year, edges: [1850, 1900]}. The default is then to train the baseline alone.
# groups: party

# Train every model with this many seeds, so that smaller differences stand out from noise.
# At 1, a run that compares models still trains the baseline with three.
repeats: 1

# Vector files or gensim-data names, scored beside your models.
# pretrained: [glove-wiki-gigaword-100]

# More exams: analogies (Google's format, the course's CSV, a BATS folder) or rated word pairs.
# questions: [my-questions.txt]

# The exam that leads the results: google, cloze or the name of one of yours.
# exam: cloze

# Megabytes for counting co-occurrences; beyond them it works from disk. It changes no result.
# memory_mb: 4096

# The words that the report shows. By default it chooses them from the corpus.
# report:
#   neighbours: [king, computer, paris, water, running]
