corpus: {inputs: [small.txt], min_count: 2}
targets: vocabulary
methods: {pds: {}}
evaluations:
  pairs: {file: small.pairs, pos: VERB}
