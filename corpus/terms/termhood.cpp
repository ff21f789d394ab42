#include "corpus/terms/termhood.hpp"

#include <algorithm>
#include <cmath>

#include "corpus/characters.hpp"
#include "corpus/counting/word_table.hpp"
#include "corpus/spelling.hpp"
#include "corpus/terms/sentence_words.hpp"

namespace pds {
namespace {

// Chosen on ACTER's domains corruption, dressage and wind energy.
constexpr double kLeastScore = 3.5;
constexpr double kLeastKeyness = 0.7;
constexpr double kNestedWeight = 0.1;
/// General language is taken to have every word at least this often.
constexpr double kLeastShare = 2e-7;

bool is_content(Pos pos) {
  return is_nominal(pos) || pos == Pos::kAdj || pos == Pos::kVerb || pos == Pos::kAdv ||
         pos == Pos::kNone;
}

double shape_score(const Vocabulary& vocabulary, WordId id, std::span<const WordId> tokens) {
  const Pos pos = vocabulary.pos(id);
  double score = pos == Pos::kPropn                      ? 1
                 : pos == Pos::kAdj                      ? -2.5
                 : pos == Pos::kVerb || pos == Pos::kAdv ? -4
                                                         : 0;
  const auto spaces = tokens.size() > 1 ? std::ranges::count(vocabulary.lemma(id), '_') : 0;
  if (tokens.size() == 1) return score;
  score += spaces == 0 ? 1 : 2 - 1.25 * static_cast<double>(spaces);
  if (is_nominal(pos) && spaces > 0 && vocabulary.pos(tokens[0]) == Pos::kVerb) score -= 1.5;
  return score;
}

}  // namespace

std::vector<RankedTerm> rank_terms(const Vocabulary& vocabulary, const TermTable& table,
                                   const LemmaCounts& general) {
  const LemmaCounts here(vocabulary, table.first);
  // A small reference corpus lacks many ordinary words, and has lost those under its min_count.
  const double unseen = std::max(kLeastShare * general.tokens(), std::sqrt(general.tokens()) / 500);
  const auto keyness = [&](std::string_view lemma) {
    return general.tokens() == 0 ? 2 : std::log(here.share(lemma) / general.share(lemma, unseen));
  };
  const bool is_tagged = is_mostly_tagged(vocabulary);
  const auto is_wordy = [&](WordId word) {
    if (is_tagged && vocabulary.pos(word) == Pos::kNone) return false;
    const std::string_view lemma = vocabulary.lemma(word);
    return vocabulary.is_word(word) && is_content(vocabulary.pos(word)) &&
           starts_with_letter(lemma) && lemma.find_first_of("./@'") == std::string_view::npos;
  };

  std::vector<RankedTerm> ranked;
  for (WordId id = kFirstWord; id < vocabulary.size(); ++id) {
    const auto tokens = table.is_term(id) ? std::span(table.tokens[id - table.first])
                                          : std::span<const WordId>(&id, 1);
    double sum = 0;
    int words = 0;
    for (const WordId word : tokens) {
      if (!is_wordy(word)) continue;
      sum += keyness(vocabulary.lemma(word));
      ++words;
    }
    if (words == 0 || sum < kLeastKeyness * words || vocabulary.lemma(id).size() == 1) continue;
    const auto count = static_cast<double>(vocabulary.count(id));
    const double alone =
        table.alone.empty() || !is_nominal(vocabulary.pos(id)) ? count : table.alone[id];
    const double score = std::log(std::lerp(alone, count, kNestedWeight)) + sum / words +
                         shape_score(vocabulary, id, tokens);
    if (score >= kLeastScore) ranked.push_back({id, score});
  }
  std::ranges::stable_sort(ranked, std::greater(), &RankedTerm::score);
  return ranked;
}

}  // namespace pds
