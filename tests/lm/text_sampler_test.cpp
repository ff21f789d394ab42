#include "bench/synthetic/text_sampler.hpp"

#include <cmath>
#include <map>

#include "lm/estimation/kneser_ney.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

TEST(TextSampler, DrawsEachWordAsOftenAsTheModelExpects) {
  for (const int order : {1, 2, 4}) {
    const Corpus corpus = random_corpus(order, {.words = 8, .sentences = 60});
    const LanguageModel model = estimate_kneser_ney(corpus, {.order = order});
    std::map<std::vector<WordId>, std::map<WordId, double>> seen_after;
    std::vector<WordId> history{kSentenceStart};
    for (const WordId word : TextSampler(model, {}).sentences(5000, Random(1))) {
      if (std::ssize(history) == order) history.erase(history.begin());
      ++seen_after[history][word];
      history.push_back(word);
      if (word == kSentenceEnd) history = {kSentenceStart};
    }
    double chi_square = 0;
    double cells = 0;
    for (auto& [before, seen] : seen_after) {
      double total = 0;
      for (const auto& [word, count] : seen) total += count;
      ASSERT_FALSE(seen.contains(kSentenceStart));
      for (WordId word = kSentenceEnd; word < model.vocabulary().size(); ++word) {
        const double expected = total * std::pow(10, model.log10_probability(before, word));
        if (expected < 5) continue;
        chi_square += std::pow(seen[word] - expected, 2) / expected;
        ++cells;
      }
    }
    EXPECT_GT(cells, 5);
    EXPECT_LT(chi_square, cells + 4 * std::sqrt(2 * cells)) << "order " << order;
  }
}

}  // namespace
}  // namespace pds::test
