# The paper's comparison in Russian. "scripts/fetch-data languages" gets the wordnet, and
# docs/credits.md names the text's source.
name: russian
notes: >
  Russian fiction in the public domain, 1.3 million words, scored against the wordnet that
  Bond and Foster drew from Wiktionary.
  The lemmas and tags are our own. The embeddings are smaller than the paper's, and make more passes.
seed: 1
corpus: {inputs: ["${PDS_DATA}/languages/prose/ruslit.tar.zst"], language: ru, min_count: 20}
wordnet: ${PDS_DATA}/languages/wordnets/wn-wikt-rus.tab.zst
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
