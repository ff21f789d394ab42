#include "thesaurus/stated/entries.hpp"

#include <algorithm>

namespace pds {
namespace {

template <class T>
std::span<const T> row_or_none(const std::vector<std::vector<T>>& rows, WordId word) {
  return word < rows.size() ? std::span(rows[word]) : std::span<const T>();
}

}  // namespace

NounEntries::NounEntries(const PhraseReader& reader, const ThesaurusIndex& index)
    : reader_(reader),
      vocabulary_(index.vocabulary()),
      neighbors_([&index](WordId word) { return index.neighbors(word); }),
      marks_([&index](WordId word) { return index.confidences(word); }) {
  add_all(index.terms().first(), [&](WordId term) { return index.terms().occurrences(term)[0]; });
}

NounEntries::NounEntries(const PhraseReader& reader, const Vocabulary& vocabulary,
                         const Terms* terms, const NeighborTable& table)
    : reader_(reader),
      vocabulary_(vocabulary),
      neighbors_([&table](WordId word) { return row_or_none(table.lists, word); }),
      marks_([&table](WordId word) { return row_or_none(table.confidences, word); }) {
  const WordId first = terms != nullptr ? terms->table.first : vocabulary.size();
  add_all(first, [&](WordId term) { return terms->occurrences[term - first][0]; });
}

void NounEntries::add_all(WordId first_term, const std::function<Span(WordId)>& occurrence_of) {
  for (WordId id = kFirstWord; id < vocabulary_.size(); ++id) {
    const Pos pos = vocabulary_.pos(id);
    if (!vocabulary_.is_word(id) || vocabulary_.count(id) == 0 ||
        (!is_nominal(pos) && pos != Pos::kNone))
      continue;
    const std::string key =
        id < first_term ? std::string(vocabulary_.lemma(id)) : reader_.key(occurrence_of(id));
    WordId& known = by_key_.try_emplace(key, id).first->second;
    if (vocabulary_.count(id) > vocabulary_.count(known)) known = id;
  }
}

WordId NounEntries::of(Span phrase) const {
  const auto found = by_key_.find(reader_.key(phrase));
  return found == by_key_.end() ? kUnknownWord : found->second;
}

std::uint8_t NounEntries::mark_in(WordId word, WordId other) const {
  const auto list = neighbors_(word);
  const std::size_t place = std::ranges::find(list, other, &StoredNeighbor::word) - list.begin();
  return place < marks_(word).size() ? marks_(word)[place] : 0;
}

double NounEntries::confidence(WordId a, WordId b) const {
  return are_opposites(a, b) ? 0
                             : std::max(mark_in(a, b), mark_in(b, a)) / double{kConfidenceSteps};
}

bool NounEntries::are_opposites(WordId a, WordId b) const {
  return mark_in(a, b) == kOppositeMark || mark_in(b, a) == kOppositeMark;
}

}  // namespace pds
