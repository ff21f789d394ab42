#include <algorithm>

#include "thesaurus/queries/uses/uses.hpp"
#include "thesaurus/queries/word_search.hpp"

namespace pds {

const std::vector<std::string>& Thesaurus::field_names() const {
  return stored_->corpus().documents().field_names();
}

Concordance Thesaurus::concordance(std::string_view word, std::size_t top,
                                   const std::vector<std::string>& where,
                                   std::string_view pos) const {
  const std::vector<Condition> conditions = parse_conditions(where);
  WordSearch search(*stored_, word, pos);
  const StoredCorpus& corpus = stored_->corpus();
  const std::vector<bool> selected =
      conditions.empty() ? std::vector<bool>() : corpus.documents().select(conditions);

  Concordance found;
  Progress progress(stored_->runtime(), "searching the text", corpus.tokens().size());
  Position reached = 0;
  DocumentCursor cursor(corpus);
  const auto visit = [&](WordId id, Span span) {
    const Position at = span.start;
    progress.advance(at - std::exchange(reached, at));
    if (!selected.empty() && !selected[cursor.document_of(at)]) return true;
    ConcordanceLine line = line_at(*stored_, span);
    if (!search.accepts(id, line.word)) return true;
    found.has_more = found.lines.size() == top;
    if (found.has_more) return false;
    found.lines.push_back(std::move(line));
    return true;
  };
  const auto any_selected = [&](std::uint64_t first, std::uint64_t last) {
    const std::size_t end = corpus.documents().of_sentence(last) + 1;
    for (std::size_t number = corpus.documents().of_sentence(first); number < end; ++number) {
      if (selected.empty() || selected[number]) return true;
    }
    return false;
  };
  stored_->find(search.ids(), visit, any_selected);
  progress.advance(corpus.tokens().size() - reached);
  return found;
}

}  // namespace pds
