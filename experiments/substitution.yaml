# Lexical substitution on the corpus of open-100m.yaml.
name: substitution
notes: >
  SemEval-2007 task 10 (McCarthy and Navigli) and CoInCo (Kremer et al. 2014) as candidate ranking,
  scored as by Melamud, Levy and Dagan (2015). The weights of the in-context ranker were chosen on
  the trial and development sets.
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
    generate: true
  coinco-test:
    type: substitution
    sentences: ${PDS_DATA}/lexical-substitution/coinco_test.no_problematic.preprocessed.zst
    gold: ${PDS_DATA}/lexical-substitution/coinco_all.no_problematic.gold.zst
    shared_gold: true
    optional: true
