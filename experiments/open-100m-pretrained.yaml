name: open-100m-pretrained
notes: >
  A pretrained model on the corpus and the tasks of open-100m.yaml and substitution.yaml. Here the
  substitutes too must be words that WordNet has, so that all tasks share one reading of the corpus.
seed: 1
corpus: {inputs: ["${PDS_DATA}/open-100m/*.txt.zst"], format: text, min_count: 100}
methods:
  pds-plus: {}
  distilbert: {type: pds-plus, pretrained: &model distilbert/distilbert-base-uncased}
  mean-vectors: {name: *model, hubness: 10}
evaluations:
  wordnet: {pos: [VERB, NOUN], sample: 1000}
  verbsim: {type: pairs, file: "${PDS_DATA}/word-similarity/verbsim-130.txt", pos: VERB}
  simverb: {type: pairs, file: "${PDS_DATA}/word-similarity/simverb-3500.txt", pos: VERB}
  lexsub-test:
    type: substitution
    sentences: ${PDS_DATA}/lexical-substitution/lst_test.preprocessed
    gold: ${PDS_DATA}/lexical-substitution/lst_test.gold
    pool: ${PDS_DATA}/lexical-substitution/lst_trial.gold
    generate: true
  coinco-test:
    type: substitution
    sentences: ${PDS_DATA}/lexical-substitution/coinco_test.no_problematic.preprocessed.zst
    gold: ${PDS_DATA}/lexical-substitution/coinco_all.no_problematic.gold.zst
    shared_gold: true
