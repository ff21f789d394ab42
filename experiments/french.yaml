# The paper's comparison in French. "scripts/fetch-data languages" gets the wordnet, and
# docs/credits.md names the text's source.
name: french
notes: >
  French novels of the European Literary Text Collection (Schöch and Burnard), 1.3 million words, scored
  against WOLF (Sagot and Fišer).
  The lemmas and tags are our own. The embeddings are smaller than the paper's, and make more passes.
seed: 1
corpus: {inputs: ["${PDS_DATA}/languages/prose/eltec-fra.tar.zst"], language: fr, min_count: 20}
wordnet: ${PDS_DATA}/languages/wordnets/wn-data-fra.tab.zst
windows: [1, 2, 4]
methods:
  pds: {}
  pds-plus: {windows: [4]}
  ifv: {}
  cfv: {}
  cbow: {dimensions: 100, negatives: 5, passes: 5}
  skip: {dimensions: 100, negatives: 5, passes: 5}
evaluations:
  # The sample has room for every word.
  wordnet: {pos: [VERB, NOUN], sample: 5000}
