#include "similarity/steps/term_parts.hpp"

#include <fmt/format.h>

#include "similarity/symmetric_scores.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

TEST(TermParts, AreListedOnlyIfTheContextsAloneRankThemHigh) {
  Terms terms;
  TargetSet targets{Pos::kNoun, {}};
  const auto add = [&](const std::string& lemma) {
    targets.words.push_back(terms.vocabulary.add(lemma + "/NOUN", 1));
    return static_cast<TargetIndex>(targets.size() - 1);
  };
  for (int other = 0; other < 200; ++other) add(fmt::format("w{}", other));
  const TargetIndex blood = add("blood");
  const TargetIndex cell = add("cell");
  const TargetIndex term = add("blood_cell");
  terms.table = {
      targets.words[term], {"blood cell"}, {{targets.words[blood], targets.words[cell]}}};
  SymmetricScores by_contexts(targets.size(), 0);
  by_contexts.at(term, 0) = 3;
  by_contexts.at(term, cell) = 2;
  by_contexts.at(term, blood) = 1;

  const auto has = [](const std::vector<TargetIndex>& barred, TargetIndex word) {
    return std::ranges::count(barred, word) > 0;
  };
  const BarredNeighbors barred = parts_to_bar(targets, terms, &by_contexts, {});
  EXPECT_FALSE(has(barred[term], cell));
  EXPECT_TRUE(has(barred[term], blood));
  EXPECT_TRUE(has(barred[cell], term) && has(barred[blood], term));
  EXPECT_TRUE(barred[0].empty());
  EXPECT_TRUE(has(parts_to_bar(targets, terms, nullptr, {})[term], cell));
}

}  // namespace
}  // namespace pds::test
