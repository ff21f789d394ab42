# open-1m.yaml tells how to make the text.
name: open-1m-uses
notes: >
  The tasks of open-100m-uses.yaml with a pretrained model, which needs little text.
corpus: {inputs: [../data/open-1m.txt], format: text, min_count: 10, terms: auto, merge_names: true}
targets: vocabulary
methods:
  pds-plus: {}
  distilbert: {type: pds-plus, pretrained: distilbert/distilbert-base-uncased}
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
