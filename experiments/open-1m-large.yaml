# open-1m.yaml tells how to make the text.
name: open-1m-large
notes: >
  Senses with BERT-large, with the settings that were chosen for distilbert. The corpus only
  supplies the substitutes, so the model reads little of it.
corpus: {inputs: [../data/open-1m.txt], format: text, min_count: 10, terms: auto, merge_names: true}
targets: vocabulary
methods:
  bert-large: {type: pretrained, name: google-bert/bert-large-uncased, contexts: 1}
evaluations:
  semeval-2013: {type: senses, data: "${PDS_DATA}/senses/semeval2013-wsi.tar.zst"}
