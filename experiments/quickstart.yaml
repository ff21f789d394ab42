# The paper's five methods, and our default, on a small text. scripts/quickstart fetches the text
# and runs this file.
name: quickstart
notes: >
  The text is the State of the Union addresses: two million words, a fiftieth of the size of the
  paper's corpus. The embeddings are smaller than the paper's, and make more passes. The open-100m
  experiment compares the methods at the paper's scale.
seed: 1
corpus: {inputs: [../data/sotu/speeches], format: text, min_count: 20}
windows: [1, 2, 3, 4]
methods:
  pds: {}
  pds-plus: {windows: [4]}
  ifv: {}
  cfv: {}
  cbow: {dimensions: 100, negatives: 5, passes: 5}
  skip: {dimensions: 100, negatives: 5, passes: 5}
evaluations:
  wordnet: {pos: [VERB, NOUN], sample: 1000, at: [1, 5, 10]}
  verbsim:
    type: pairs
    file: "${PDS_DATA:-../data}/word-similarity/verbsim-130.txt"
    pos: VERB
    optional: true
