# Writes the features from which scripts/fit_relations.py fits the network for opposites and
# confidence. Set CORPUS to the text, and FEATURES to the start of the two files' names.
# docs/development.md lists the runs.
name: fit-relations
corpus: {inputs: ["${CORPUS}"], terms: auto, merge_names: true}
targets: vocabulary
methods:
  pds-plus: {}
evaluations:
  antonyms:
    type: opposites
    adjectives: ${PDS_DATA}/antonyms/adjective-pairs.train
    verbs: ${PDS_DATA}/antonyms/verb-pairs.train
    nouns: ${PDS_DATA}/antonyms/noun-pairs.train
    features: ${FEATURES}.pairs
  lists: {type: calibration, pos: [VERB, NOUN, PROPN, ADJ, ADV], top: 100, features: "${FEATURES}.lists"}
