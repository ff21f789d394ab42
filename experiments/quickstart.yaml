# Five methods on a small text. scripts/quickstart makes the text and runs this file.
name: quickstart
notes: >
  The text is the definitions and quotations of Webster's 1913 dictionary, a fortieth of the size
  of the paper's corpus. A dictionary puts synonyms side by side, which favours IFV, and the
  embeddings are smaller than the paper's. This run shows that the parts work; for a comparison of
  the methods, see the open-100m experiment.
seed: 1
corpus: {inputs: [../data/gcide.txt], format: text, min_count: 20}
windows: [1, 2, 3, 4]
methods:
  pds: {}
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
