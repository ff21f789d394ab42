# The experiment of Melamud et al. (2014), for those who hold Reuters RCV1. Put the zip files of
# its first CD in $PDS_DATA/rcv1, or name them: --set 'corpus.inputs=/media/cd1/*.zip'
name: paper-rcv1
notes: >
  The settings of the paper's section 4, on the first CD of Reuters RCV1. The tagger, the
  lemmatiser and the sample of targets are not the paper's, so the scores will differ a little.
seed: 1
corpus: {inputs: ["${PDS_DATA}/rcv1/*.zip"], format: rcv1, min_count: 100}
windows: [1, 2, 3, 4, 5, 10]
methods:
  pds: {contexts: 10000, exclude_observed: false, lm: {discount: single, prune: berkeley}}
  ifv: {}
  cfv: {}
  cbow: {dimensions: 600, negatives: 15, passes: 1, sample: 1e-3, alpha: 0.05, input: mean}
  skip: {dimensions: 600, negatives: 15, passes: 1, sample: 1e-3, alpha: 0.025}
evaluations:
  wordnet: {pos: [VERB, NOUN], sample: 1000, at: [1, 5, 10]}
  verbsim: {type: pairs, file: "${PDS_DATA}/word-similarity/verbsim-130.txt", pos: VERB, top: 100}
