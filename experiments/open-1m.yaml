# Make the text first, in the project's folder:
#   mkdir -p data; zstd -dc "$PDS_DATA"/open-100m/*.zst | awk 'NR % 100 == 0' >data/open-1m.txt
name: open-1m
notes: >
  A million words: every hundredth line of open-100m. The settings were chosen on other lines of it.
seed: 1
corpus: {inputs: [../data/open-1m.txt], format: text, min_count: 10}
methods:
  pds: {}
  # Only PDS, IFV, hubness and shared neighbours.
  plain-blend: {type: pds-plus, temperature: 1, ifv: {weight: 16, knee: 0}, cbow.weight: 0,
                spelling.weight: 0, coordination.weight: 0, topic.weight: 0, hubness.weight: 1,
                shared.weight: 3, min_support: 0}
  pds-plus: {}
  no-temperature: {type: pds-plus, temperature: 1}
  no-cbow: {type: pds-plus, cbow.weight: 0}
  no-spelling: {type: pds-plus, spelling.weight: 0}
  no-coordination: {type: pds-plus, coordination.weight: 0}
  no-topic: {type: pds-plus, topic.weight: 0}
  no-shared: {type: pds-plus, shared.weight: 0}
  no-support: {type: pds-plus, min_support: 0}
  distilbert: {type: pds-plus, pretrained: &model distilbert/distilbert-base-uncased}
  mean-vectors: {name: *model, hubness: 10}
evaluations:
  wordnet: {pos: [VERB], sample: 1000}
  verbsim: {type: pairs, file: "${PDS_DATA}/word-similarity/verbsim-130.txt", pos: VERB}
  simverb: {type: pairs, file: "${PDS_DATA}/word-similarity/simverb-3500.txt", pos: VERB}
