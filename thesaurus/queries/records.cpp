#include "thesaurus/queries/records.hpp"

#include <fmt/format.h>

namespace pds {

std::string marked_sentence(const ConcordanceLine& line) {
  const bool is_glued = line.right.empty() || line.right.find_first_of(".,;:!?)'") == 0;
  return fmt::format("{}{}[{}]{}{}", line.left, line.left.empty() ? "" : " ", line.word,
                     is_glued ? "" : " ", line.right);
}

namespace queries {

template <>
Record record_of(const Word& word) {
  return {"Word",
          {{"lemma", word.lemma},
           {"pos", word.pos},
           {"frequency", word.frequency},
           {"display", word.display}},
          {{"token", word.token()}}};
}

template <>
Record record_of(const ScoredWord& entry) {
  const auto unless_empty = [](const std::string& text) { return text.empty() ? Value() : text; };
  return {"Neighbor",
          {{"word", entry.word},
           {"score", entry.score},
           {"frequency", entry.word.frequency},
           {"pos", entry.word.pos},
           {"support", entry.support},
           {"confidence", entry.confidence},
           {"relation", unless_empty(entry.relation)},
           {"display", entry.word.display}},
          {{"lemma", entry.word.lemma},
           {"token", entry.word.token()},
           {"inflected", unless_empty(entry.inflected)},
           {"statement", unless_empty(entry.statement)}}};
}

template <>
Record record_of(const StatedSynonym& pair) {
  return {"Stated",
          {{"word", pair.word},
           {"synonym", pair.synonym},
           {"kind", pair.kind},
           {"sentence", pair.sentence},
           {"file", pair.file},
           {"line", pair.line},
           {"display", pair.word.display},
           {"display_synonym", pair.synonym.display}}};
}

template <>
Record record_of(const ConcordanceLine& line) {
  return {"Line",
          {{"left", line.left},
           {"word", line.word},
           {"right", line.right},
           {"file", line.file},
           {"line", line.line},
           {"fields", line.fields}}};
}

}  // namespace queries
}  // namespace pds
