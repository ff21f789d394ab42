# The paper's comparison on 100M words of open English prose. docs/credits.md lists the texts.
name: open-100m
notes: >
  The paper's methods and settings, on 100M words of open English prose (encyclopaedia articles,
  speeches, briefings, novels, reports and textbooks) in place of the licensed Reuters RCV1.
seed: 1
corpus: {inputs: ["${PDS_DATA}/open-100m/*.txt.zst"], format: text, min_count: 100}
windows: [1, 2, 3, 4, 5, 10]
methods:
  pds: {contexts: 10000, lm: {discount: single, prune: berkeley}}
  ifv: {}
  cfv: {}
  cbow: {dimensions: 600, negatives: 15}
  skip: {dimensions: 600, negatives: 15}

  # The paper's other claims: that word order explains the lead, and that more contexts add nothing.
  ifv-positional: {type: ifv, positional: true}
  pds-sample: {type: pds, windows: [4], contexts: [1000, 30000]}

  pds-excluded: {type: pds, windows: [4], exclude_observed: true, lm: {discount: modified, prune: none}}

  # pds-plus, a step at a time.
  pds-hubness: {type: pds, windows: [4], hubness: 10}
  pds-ifv-hubness: {type: pds-plus, windows: [4], spelling.weight: 0, shared.weight: 0, min_support: 0}
  pds-plus: {windows: [4]}

  # The baselines at their best windows, with the hubness step too.
  ifv-hubness: {type: ifv, windows: [1], hubness: 10}
  cfv-hubness: {type: cfv, windows: [1], hubness: 10}
  ifv-positional-hubness: {type: ifv, windows: [2], positional: true, hubness: 10}
  cbow-hubness: {type: cbow, windows: [3], hubness: 10}
  cbow-5-passes: {type: cbow, windows: [5], passes: 5}
  cbow-5-passes-hubness: {type: cbow, windows: [5], passes: 5, hubness: 10}
evaluations:
  wordnet: {pos: [VERB, NOUN], sample: 1000, at: [1, 5, 10]}
  verbsim: {type: pairs, file: "${PDS_DATA}/word-similarity/verbsim-130.txt", pos: VERB, top: 100}
  simverb: {type: pairs, file: "${PDS_DATA}/word-similarity/simverb-3500.txt", pos: VERB, top: 100}
  wordsim: {type: pairs, file: "${PDS_DATA}/word-similarity/wordsim-353-sim.txt", pos: NOUN, top: 100}
