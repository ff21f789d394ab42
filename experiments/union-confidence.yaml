# scripts/fetch-data sotu gets the text.
name: union-confidence
notes: >
  Whether confidence is as often right as it says, on the State of the Union addresses. The network
  was not fitted to them.
corpus: {inputs: ["../data/sotu/speeches"], min_count: 15, terms: auto, merge_names: true}
targets: vocabulary
methods: {pds-plus: {}}
evaluations: {lists: {type: calibration}}
