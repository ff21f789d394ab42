// The words that a corpus uses in its own way.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

constexpr std::size_t kShownNeighbors = 5;
/// So many of a word's nearest bear witness to it.
constexpr std::size_t kJudges = 10;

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

/// Of the first few of a list. A word that the source lacks has none.
double mean_agreement(const StoredOutside& outside, std::span<const WordId> list) {
  const auto judges = start_of(list, kJudges);
  double sum = 0;
  for (const WordId word : judges)
    sum += outside.word(word).is_known() ? outside.word(word).agreement : 0;
  return sum / static_cast<double>(judges.size());
}

/// The share of its nearest here that have it among their own nearest. A vague word is near the
/// commonest words, which are not near it.
double mutual_share(const StoredOutside& outside, WordId word) {
  const auto judges = start_of(outside.here(word), kJudges);
  const auto mutual = std::ranges::count_if(judges, [&](WordId other) {
    return std::ranges::count(start_of(outside.here(other), 2 * kJudges), word) > 0;
  });
  return static_cast<double>(mutual) / static_cast<double>(judges.size());
}

// A low agreement alone marks mostly words of which the corpus says little. So it is set against
// the agreement of the words around it, and counts the more the commoner the word is. An error of
// tagging has a small share of its lemma's uses.
std::vector<WordId> rank_unusual(const ThesaurusIndex& index) {
  constexpr std::uint64_t kLeastUses = 15;
  constexpr double kAgreementByChance = 0.03;
  const StoredOutside outside = index.outside();
  const Vocabulary& vocabulary = index.vocabulary();
  std::unordered_map<std::string_view, double> lemma_uses;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word)
    lemma_uses[vocabulary.lemma(word)] += static_cast<double>(vocabulary.count(word));

  std::vector<std::pair<double, WordId>> scored;
  for (const WordId word : index.headwords_by_count()) {
    const OutsideWord standing = outside.word(word);
    if (vocabulary.count(word) < kLeastUses || !standing.is_known() || standing.trust == 1 ||
        outside.here(word).empty() || outside.elsewhere(word).empty())
      continue;
    const double expected = std::midpoint(mean_agreement(outside, outside.here(word)),
                                          mean_agreement(outside, outside.elsewhere(word)));
    const auto uses = static_cast<double>(vocabulary.count(word));
    const double score = std::log(expected / (standing.agreement + kAgreementByChance)) *
                         std::log(2 * uses / kLeastUses) * (1 - standing.trust) *
                         mutual_share(outside, word) * uses / lemma_uses[vocabulary.lemma(word)];
    if (score > 0) scored.emplace_back(score, word);
  }
  std::ranges::stable_sort(scored, std::greater(), [](const auto& one) { return one.first; });
  std::vector<WordId> words;
  words.reserve(scored.size());
  for (const auto& [score, word] : scored) words.push_back(word);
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
