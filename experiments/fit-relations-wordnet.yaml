# As fit-relations.yaml, for a language other than English. Set WORDNET to its file of the Open
# Multilingual Wordnet too. docs/development.md lists the runs.
name: fit-relations-wordnet
corpus: {inputs: ["${CORPUS}"], terms: auto, merge_names: true}
wordnet: ${WORDNET}
targets: vocabulary
methods:
  pds-plus: {}
evaluations:
  antonyms: {type: opposites, features: "${FEATURES}.pairs"}
  lists: {type: calibration, top: 100, features: "${FEATURES}.lists"}
