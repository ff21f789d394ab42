# open-1m.yaml tells how to make the text. Unpack the set and make its gold files there too:
#   mkdir -p data/nordiachange; cd data/nordiachange; tar -xf "$PDS_DATA"/change/nordiachange.tar.zst
#   for n in 1 2; do tail -n +2 subset$n/subset${n}_clean.tsv | cut -f 1,5 >gold$n.txt; done
name: norwegian-uses
notes: >
  NorDiaChange (Kutuzov et al. 2022) with multilingual BERT, whose map was fitted to English.
  The model reads only the set's own sentences, so any tagged corpus will do.
  No setting was tuned for Norwegian.
corpus: {inputs: [../data/open-1m.txt], format: text, min_count: 1000}
targets: vocabulary
methods:
  mbert: {type: pretrained, name: google-bert/bert-base-multilingual-cased}
evaluations:
  change-1: {type: change, data: ../data/nordiachange/subset1, gold: ../data/nordiachange/gold1.txt}
  change-2: {type: change, data: ../data/nordiachange/subset2, gold: ../data/nordiachange/gold2.txt}
  pairs-1: {type: judged-uses, data: ../data/nordiachange/subset1}
  pairs-2: {type: judged-uses, data: ../data/nordiachange/subset2}
