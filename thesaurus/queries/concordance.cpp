#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/uses/uses.hpp"

namespace pds {
namespace {

/// Up to this size, a corpus is searched for a word's rare readings as well as its common ones.
constexpr std::uint64_t kMostTokensToSearch = 10'000'000;

/// Where to look for a typed word. A word under `min_count` is in the corpus only as its rare
/// class, so its occurrences are told from the others' by how they were written.
class WordSearch {
 public:
  WordSearch(const StoredThesaurus& thesaurus, std::string_view word, std::string_view pos)
      : index_(thesaurus.index()) {
    const ThesaurusIndex& index = index_;
    const std::vector<std::string> tokens = tokens_of(index, word, pos);
    for (const std::string& token : tokens) {
      const auto id = index.vocabulary().find(token);
      if (id && index.vocabulary().is_word(*id)) ids_.push_back(*id);
    }
    const bool has_sources = thesaurus.corpus().has_sources();
    const bool seeks_rare =
        has_sources && (ids_.empty() || index.manifest().facts.tokens <= kMostTokensToSearch);
    const RareWords rare = index.rare_words();
    std::string passed_over;
    for (const std::string& token : tokens) {
      const std::uint64_t count = rare.count(token);
      if (count > 0 && seeks_rare) {
        rare_tokens_.push_back(token);
        ids_.push_back(encode_token(index.vocabulary(), token));
      } else if (count > 0) {
        passed_over += fmt::format("{}{} ({})", passed_over.empty() ? "" : ", ", token, count);
      }
    }
    if (!passed_over.empty()) {
      const std::string message =
          fmt::format("not searched for, being under --min-count: {}; {}", passed_over,
                      has_sources ? "ask for such a reading by name, which takes longer"
                                  : "build without --no-sources to find them");
      if (ids_.empty()) throw UnknownWord("{}", message);
      thesaurus.runtime().observer->warning(message);
    }
    if (ids_.empty()) require_readings(index, word, pos);  // Says why, with near spellings.
  }

  std::span<const WordId> ids() const { return ids_; }
  /// Whether an occurrence of one of `ids` is the word.
  bool accepts(WordId id, const std::string& written) {
    if (index_.vocabulary().is_word(id)) return true;
    const auto [known, is_new] = forms_.try_emplace({id, written});
    if (is_new) {
      known->second = std::ranges::any_of(
          index_.preprocessor().readings(written), [&](const std::string& token) {
            return std::ranges::count(rare_tokens_, token) > 0 &&
                   split_token(token).pos == index_.vocabulary().pos(id);
          });
    }
    return known->second;
  }

 private:
  const ThesaurusIndex& index_;
  std::vector<WordId> ids_;
  std::vector<std::string> rare_tokens_;
  std::map<std::pair<WordId, std::string>, bool> forms_;
};

}  // namespace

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
