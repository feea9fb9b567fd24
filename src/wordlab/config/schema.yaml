# The JSON Schema of a config file. The methods add their own settings to `baseline`.
# `experiments` is completed from `baseline` when this is loaded: each setting may be a list.
# The defaults that follow the corpus (`ratio`, `tokens` and the experiments) are in grid.py.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
properties:
  corpus: &corpus
    type: [array, "null"]
    items: {type: string, format: path}
    minItems: 1
    default: null
  baseline:
    type: object
    properties:
      corpus: *corpus
      article: {type: [string, "null"], enum: [line, paragraph, file, null], default: null}
      text_column: {type: string, default: text}
      ratio: {type: number, exclusiveMinimum: 0, maximum: 1}
      sample_seed: {type: integer, minimum: 0, maximum: 4294967295, default: 42}
      max_tokens: {type: [integer, "null"], minimum: 1, maximum: 1000000000000, default: null}
      tokens: {type: string, enum: [words, english, letters, whitespace]}
      stopwords: {type: string, format: path, examples: [keep, remove], default: keep}
      lemmatize: {type: [boolean, string], format: language, default: false}
      phrases: {type: boolean, default: false}
      min_count: {type: integer, minimum: 0, maximum: 1000000000, default: 5}
      max_final_vocab: {type: [integer, "null"], minimum: 2, maximum: 100000000, default: 300000}
  experiments:
    type: object
    minProperties: 1
    maxProperties: 200
  groups:
    type: [object, "null"]
    properties:
      column: {type: string}
      edges: {type: array, items: {type: number}, maxItems: 100}
      together: {type: string}
    required: [column]
    x-alone: column  # `groups: party` is short for {column: party}
    default: null
  repeats: {type: integer, minimum: 1, maximum: 100, default: 1}
  exam: {type: [string, "null"], default: null}
  memory_mb: {type: integer, minimum: 16, maximum: 100000000, default: 4096}
  check_disk: {type: boolean, default: true}
  pretrained: {type: array, items: {type: string, format: path}, maxItems: 100, default: []}
  questions: {type: array, items: {type: string, format: path}, maxItems: 100, default: []}
  report:
    type: object
    properties:
      neighbours:
        type: [array, "null"]
        items: {type: string}
        maxItems: 200
        default: null  # chosen from the corpus
      # Older configs have it. It has no effect.
      cooccurrence: {type: object, additionalProperties: {type: array, items: {type: string}}}
