name: open-100m-terms
notes: >
  The neighbours of WordNet's nouns of several words, beside those of single nouns of the same frequency.
seed: 1
corpus:
  inputs: ["${PDS_DATA}/open-100m/*.txt.zst"]
  format: text
  min_count: 100
  terms: auto
  merge_names: true
methods: {pds-plus: {}}
evaluations: {phrases: {type: phrases}}
