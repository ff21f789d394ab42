name: biology
notes: >
  A field's own text: two OpenStax textbooks, a million words. Every noun that occurs 20 times is
  evaluated. The settings were chosen on other technical text.
seed: 1
corpus: {inputs: ["${PDS_DATA}/documents/biology.txt.zst"], format: text, min_count: 20}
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
  wordnet: {pos: [NOUN], sample: 2000, examples: [ribosome, enzyme, neuron, artery, mitosis, femur]}
