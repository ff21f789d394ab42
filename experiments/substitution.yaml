# Lexical substitution on the corpus of open-100m.yaml.
name: substitution
notes: >
  SemEval-2007 task 10 (McCarthy and Navigli) as candidate ranking, scored as by Melamud, Levy and
  Dagan (2015). The weight of the in-context ranker was chosen on the trial set.
seed: 1
corpus: {inputs: ["${PDS_DATA}/open-100m/*.txt.zst"], format: text, min_count: 100}
targets: vocabulary
methods:
  pds: {window: 4}
  pds-plus: {}
  skip: {window: 4}
evaluations:
  lexsub-trial:
    type: substitution
    sentences: ${PDS_DATA}/lexical-substitution/lst_trial.preprocessed
    gold: ${PDS_DATA}/lexical-substitution/lst_trial.gold
    pool: ${PDS_DATA}/lexical-substitution/lst_test.gold
  lexsub-test:
    type: substitution
    sentences: ${PDS_DATA}/lexical-substitution/lst_test.preprocessed
    gold: ${PDS_DATA}/lexical-substitution/lst_test.gold
    pool: ${PDS_DATA}/lexical-substitution/lst_trial.gold
