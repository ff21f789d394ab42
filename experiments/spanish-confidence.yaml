# "scripts/fetch-data languages" gets the wordnet, and docs/credits.md names the text's source.
name: spanish-confidence
notes: >
  Whether opposites and confidence hold in a language that the network was not fitted to: Spanish
  novels, scored against the wordnet made from Wiktionary.
corpus:
  inputs: ["${PDS_DATA}/languages/prose/eltec-spa.tar.zst"]
  min_count: 13
  terms: auto
  merge_names: true
wordnet: ${PDS_DATA}/languages/wordnets/wn-wikt-spa.tab.zst
targets: vocabulary
methods: {pds-plus: {}}
evaluations:
  antonyms: {type: opposites}
  lists: {type: calibration}
