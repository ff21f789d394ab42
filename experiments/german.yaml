# Another language, straight from an archive of tagged TEI files. The novels are from the repository
# COST-ELTeC/ELTeC-deu, and the word pairs from nmrksic/eval-multilingual-simlex.
name: german
notes: >
  German novels of the European Literary Text Collection (Jannidis, Konle and Odebrecht), with the
  collection's own lemmas and tags, scored on the German SimLex-999 (Leviant and Reichart 2015).
  The corpus is small and old, so many pairs are not covered. No setting was tuned for German.
seed: 1
corpus: {inputs: ["${PDS_DATA}/documents/eltec-deu-tagged.tar.zst"], language: de}
# WordNet is English, so every word of the vocabulary is a target.
targets: vocabulary
methods:
  pds: {}
  pds-plus: {}
  ifv: {}
  distilbert: {type: pds-plus, pretrained: distilbert/distilbert-base-german-cased, pretrained.contexts: 8}
evaluations:
  # The file has no parts of speech, so each pair gets the likeliest of these in the corpus.
  simlex: {file: "${PDS_DATA}/word-similarity/simlex-999-german.txt", pos: [NOUN, VERB, ADJ]}
