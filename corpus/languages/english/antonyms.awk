# From WordNet's data files (see wndb(5WN)) to what is built into pds of its antonyms. A *pole* is a
# synset that has an antonym. The lines are "lemma/POS pole 1" for the words of each pole, the same
# with 0 for those of the synsets next to it, and "pole opposite 1".
function hex(text) { return index("123456789abcdef", substr(text, 1, 1)) * 16 + index("123456789abcdef", substr(text, 2, 1)) }
BEGIN { tags["n"] = "NOUN"; tags["v"] = "VERB"; tags["a"] = tags["s"] = "ADJ"; tags["r"] = "ADV" }
/^[0-9]/ {
  tag = tags[$3]
  synset = tag $1
  count = hex($4)
  for (i = 0; i < count; i++) {
    word = tolower($(5 + 2 * i))
    sub(/\(.*/, "", word)
    words[synset] = words[synset] " " word "/" tag
  }
  at = 5 + 2 * count
  for (left = $at + 0; left > 0; left--) {
    if ($(at + 1) == "!") { opposites[synset " " tag $(at + 2)]; poles[synset] }
    # An adjective's satellite belongs to its head, and a verb or noun to the synset above it.
    if (($(at + 1) == "&" && $3 == "s") || $(at + 1) == "@") next_to[synset " " tag $(at + 2)]
    at += 4
  }
}
END {
  for (pole in poles) next_to[pole " " pole]
  for (link in next_to) {
    split(link, ends)
    if (!(ends[2] in poles)) continue
    for (i = split(words[ends[1]], list); i > 0; i--) print list[i], ends[2], (ends[1] == ends[2] ? 1 : 0)
  }
  for (pair in opposites) print pair, 1
}
