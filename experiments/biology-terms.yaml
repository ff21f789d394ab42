name: biology-terms
notes: >
  How many of the terms that two textbooks mark have an entry in their thesaurus, and how good the
  neighbours of its terms are. The corpus is prepared as pds build prepares it.
seed: 1
corpus:
  inputs: ["${PDS_DATA}/documents/biology.txt.zst"]
  format: text
  terms: auto
  merge_names: true
methods: {pds-plus: {}}
evaluations:
  marked: {type: terms, file: "${PDS_DATA}/terms/biology-terms.txt"}
  phrases: {type: phrases}
