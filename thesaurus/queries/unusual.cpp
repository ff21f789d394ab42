// The words that a corpus uses in its own way. docs/background.md has the method.

#include <algorithm>

#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

constexpr std::size_t kShownNeighbors = 5;

std::span<const WordId> start_of(std::span<const WordId> list, std::size_t most) {
  return list.first(std::min(most, list.size()));
}

std::vector<Word> shown_words(const ThesaurusIndex& index, std::span<const WordId> list) {
  std::vector<Word> words;
  for (const WordId word : start_of(list, kShownNeighbors)) words.push_back(index.word(word));
  return words;
}

/// A sentence that one of the word's neighbours here fits best.
ConcordanceLine line_of_own_use(const StoredThesaurus& thesaurus, WordId word) {
  constexpr std::size_t kTriedNeighbors = 3;
  std::vector<std::pair<float, Span>> merits;
  for (const WordId neighbor : start_of(thesaurus.index().outside().here(word), kTriedNeighbors)) {
    const Position at = thesaurus.evidence("unusual").best_context(word, neighbor);
    merits.emplace_back(-0.02F * static_cast<float>(merits.size()), thesaurus.joined().span_of(at));
  }
  return best_lines(thesaurus, std::move(merits), 1).at(0);
}

std::vector<WordId> rank_unusual(const ThesaurusIndex& index) {
  const StoredOutside outside = index.outside();
  std::vector<WordId> words = index.headwords_by_count();
  std::erase_if(words, [&](WordId word) {
    return !outside.word(word).is_known() || outside.word(word).trust > 0 ||
           outside.here(word).empty();
  });
  return words;
}

struct UnusualRanking {
  std::vector<WordId> words;
};

}  // namespace

std::vector<UnusualWord> Thesaurus::unusual(const UnusualOptions& options) const {
  const ThesaurusIndex& index = stored_->index();
  const StoredOutside outside = index.outside();
  if (!outside.is_used()) {
    throw Error(
        "this thesaurus has read no other text to compare its words with; build it again by "
        "pds-plus, with --background or --model");
  }
  const Pos pos = options.pos.empty() ? Pos::kNone : parse_typed_pos(options.pos);
  const auto& ranking =
      stored_->kept<UnusualRanking>([&] { return UnusualRanking{rank_unusual(index)}; });
  std::vector<UnusualWord> found;
  for (const WordId word : ranking.words) {
    if (found.size() == options.top) break;
    if (pos != Pos::kNone && index.vocabulary().pos(word) != pos) continue;
    found.push_back({index.word(word), outside.word(word).agreement,
                     shown_words(index, outside.here(word)),
                     shown_words(index, outside.elsewhere(word)), line_of_own_use(*stored_, word)});
  }
  return found;
}

namespace queries {

template <>
Record record_of(const UnusualWord& found) {
  return {"Unusual",
          {{"word", found.word},
           {"pos", found.word.pos},
           {"agreement", found.agreement},
           {"frequency", found.word.frequency},
           {"here", found.here},
           {"elsewhere", found.elsewhere},
           {"sentence", marked_sentence(found.example)},
           {"file", found.example.file},
           {"line", found.example.line},
           {"display", found.word.display}},
          {{"example", found.example}}};
}

Query unusual() {
  const auto given = std::make_shared<UnusualOptions>();
  return {.name = "unusual",
          .help = "Rank the words that the corpus uses in its own way",
          .options = {top_option(given->top, "How many words to list"), pos_option(given->pos)},
          .gives = "words",
          .answer = [given](const Thesaurus& thesaurus) {
            const std::vector<UnusualWord> words = thesaurus.unusual(*given);
            Answer answer = list_answer("words", words);
            answer.result = words;
            if (words.empty()) answer.note = "no word is clearly used otherwise than elsewhere";
            return answer;
          }};
}

}  // namespace queries
}  // namespace pds
