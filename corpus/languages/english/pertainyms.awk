# From WordNet's data files (see wndb(5WN)) to lines of an adjective and a noun that it pertains to,
# such as "renal kidney".
function digit(letter) { return index("123456789abcdef", letter) }
function hex(text) { return digit(substr(text, 1, 1)) * 16 + digit(substr(text, 2, 1)) }
function word(place,  text) { text = tolower($(3 + 2 * place)); sub(/\(.*/, "", text); return text }
/^[0-9]/ && $3 == "n" { for (i = hex($4); i > 0; i--) nouns[$1, i] = word(i) }
/^[0-9]/ && $3 == "a" {
  for (at = 6 + 2 * hex($4); $at != "|"; at += 4) {
    if ($at != "\\" || $(at + 2) != "n") continue
    for (i = hex($4); i > 0; i--) {
      adjectives[++links] = word(i)
      targets[links] = $(at + 1) SUBSEP hex(substr($(at + 3), 3))
    }
  }
}
END {
  for (i = 1; i <= links; i++) {
    line = adjectives[i] " " nouns[targets[i]]
    if (line !~ /[^a-z ]| $/ && !seen[line]++) print line
  }
}
