#include "python/most_similar.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/parallel.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

void add_weighted(const std::optional<Words>& given, double sign, Ranking& all) {
  if (!given) return;
  if (const auto* one = std::get_if<std::string>(&*given)) {
    all.emplace_back(*one, sign);
    return;
  }
  // As in gensim, a weight that is given stands as it is, on either side.
  for (const auto& item : std::get<1>(*given))
    all.push_back(item.index() == 0 ? std::pair(std::get<0>(item), sign) : std::get<1>(item));
}

}  // namespace

WordSum::WordSum(const Thesaurus& thesaurus, const std::optional<Words>& positive,
                 const std::optional<Words>& negative, std::string_view pos, int threads)
    : thesaurus_(thesaurus), threads_(threads) {
  Ranking typed;
  add_weighted(positive, 1, typed);
  add_weighted(negative, -1, typed);
  if (std::ranges::none_of(typed, [](const auto& term) { return term.second > 0; }))
    throw UsageError("give at least one positive word");
  for (const auto& term : typed) thesaurus.similar(term.first, 0, pos);  // Throws if it is unknown.
  for (const Word& first : thesaurus.readings(typed[0].first, pos)) {
    terms_ = {{first, typed[0].second}};
    for (const auto& [word, weight] : std::span(typed).subspan(1)) {
      const std::vector<Word> readings = thesaurus.readings(word, first.pos);
      if (!readings.empty()) terms_.emplace_back(readings.front(), weight);
    }
    if (terms_.size() == typed.size()) return;
  }
  throw UsageError("the words of positive and negative must share a part of speech");
}

Ranking WordSum::nearest(std::size_t top) const {
  Ranking ranking;
  std::set<std::string> seen;
  for (const auto& term : terms_) seen.insert(term.first.lemma);
  std::vector<Word> candidates;
  for (const auto& [word, weight] : terms_) {
    if (weight <= 0) continue;
    const std::size_t count = terms_.size() == 1 ? top : thesaurus_.facts().neighbors;
    const std::vector<WordList> lists = thesaurus_.similar(word.token(), count);
    for (const auto& [other, score] : lists.front().entries) {
      if (terms_.size() == 1) ranking.emplace_back(other.lemma, score);
      if (seen.insert(other.lemma).second) candidates.push_back(other);
    }
  }
  if (terms_.size() == 1) return ranking;
  const std::vector<double> scores = scores_of(candidates);
  for (std::size_t i = 0; i < scores.size(); ++i)
    ranking.emplace_back(candidates[i].lemma, scores[i]);
  std::ranges::stable_sort(ranking, std::greater(), &Ranking::value_type::second);
  ranking.resize(std::min(top, ranking.size()));
  return ranking;
}

std::vector<double> WordSum::scores_of(const std::vector<Word>& words) const {
  double weights = 0;
  for (const auto& term : terms_) weights += std::abs(term.second);
  std::vector<double> scores(words.size(), -HUGE_VAL);
  Progress progress(make_runtime(threads_), "scoring words", words.size());
  parallel_for(words.size(), threads_, [&](std::size_t i, int /*worker*/) {
    progress.advance();
    if (words[i].pos != terms_[0].first.pos) return;
    scores[i] = 0;
    for (const auto& [word, weight] : terms_)
      scores[i] +=
          weight / weights * thesaurus_.score(word.token(), words[i].token()).front().score;
  });
  return scores;
}

}  // namespace pds::python
