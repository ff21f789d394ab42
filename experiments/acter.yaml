name: acter
notes: >
  The terminology of ACTER's English texts on heart failure, against the terms and names that its
  annotators marked. Every choice was made on the other domains: set DOMAIN to corp, equi or wind.
  ACTER names the folder of its version 1.5. ACTER_LANGUAGE may be fr or nl.
corpus:
  inputs: ["${ACTER}/${ACTER_LANGUAGE:-en}/${DOMAIN:-htfl}/annotated/texts"]
  min_count: 1
  terms: auto
  merge_names: true
targets: vocabulary
# The ranking of terms needs no method.
methods: {spelling: {}}
evaluations:
  terms:
    type: terms
    file: ${ACTER}/${ACTER_LANGUAGE:-en}/${DOMAIN:-htfl}/annotated/annotations/unique_annotation_lists/${DOMAIN:-htfl}_${ACTER_LANGUAGE:-en}_terms_nes.tsv
