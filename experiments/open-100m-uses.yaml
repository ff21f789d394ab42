name: open-100m-uses
notes: >
  Opposites, senses and change from scratch, with open-100m prepared as pds build prepares it.
  Opposites were fitted to the training pairs. Senses and change were tuned on Senseval-3,
  CoarseWSD-20, and DWUG's nine lemmas outside SemEval-2020.
corpus:
  inputs: ["${PDS_DATA}/open-100m/*.txt.zst"]
  format: text
  min_count: 100
  terms: auto
  merge_names: true
targets: vocabulary
methods: {pds-plus: {}}
evaluations:
  antonyms:
    type: opposites
    adjectives: ${PDS_DATA}/antonyms/adjective-pairs.test
    verbs: ${PDS_DATA}/antonyms/verb-pairs.test
    nouns: ${PDS_DATA}/antonyms/noun-pairs.test
  semeval-2013: {type: senses, data: "${PDS_DATA}/senses/semeval2013-wsi.tar.zst"}
  semeval-2020:
    type: change
    data: ${PDS_DATA}/change/dwug-en.tar.zst
    gold: ${PDS_DATA}/change/semeval2020-english.txt
  dwug-pairs:
    type: judged-uses
    data: ${PDS_DATA}/change/dwug-en.tar.zst
    test_words: ${PDS_DATA}/change/semeval2020-english.txt
  dwug-senses: {type: senses, format: dwug, data: "${PDS_DATA}/change/dwug-en.tar.zst"}
  coarsewsd: {type: senses, format: coarsewsd, data: "${PDS_DATA}/senses/coarsewsd-20.tar.zst"}
