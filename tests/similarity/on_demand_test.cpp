#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "lm/kernel/window_model.hpp"
#include "similarity/on_demand/candidates.hpp"
#include "similarity/on_demand/kinship.hpp"
#include "similarity/on_demand/surroundings.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

std::vector<Span> spans_of_word(const Corpus& corpus, WordId word) {
  std::vector<Span> spans;
  for (Position at = 0; at < corpus.tokens().size(); ++at) {
    if (corpus.tokens()[at] == word) spans.push_back({at});
  }
  return spans;
}

/// The positive pointwise mutual information of a word with each offset and word, by definition.
std::map<std::pair<int, WordId>, double> plain_associations(const Corpus& corpus, WordId word,
                                                            bool is_positional) {
  std::map<std::pair<int, WordId>, double> vector;
  double total = 0;
  for (const Span span : spans_of_word(corpus, word)) {
    const auto [left, right] = context_at(corpus.tokens(), span.start, is_positional ? 2 : 5);
    for (int offset = -static_cast<int>(left.size()); offset <= std::ssize(right); ++offset) {
      const WordId other = corpus.tokens()[span.start + offset];
      if (offset == 0 || !is_filler(other)) continue;
      ++vector[{is_positional ? offset : 0, other}];
      total += is_positional ? 0.25 : 1;
    }
  }
  for (auto& [feature, weight] : vector) {
    const double share = static_cast<double>(corpus.vocabulary().count(feature.second)) /
                         static_cast<double>(corpus.word_count());
    weight = std::max(0.0, std::log(weight / total / share));
  }
  return vector;
}

double plain_context_cosine(const Corpus& corpus, WordId a, WordId b, bool is_positional) {
  const auto product = [&](WordId x, WordId y) {
    auto of_y = plain_associations(corpus, y, is_positional);
    double sum = 0;
    for (const auto& [feature, weight] : plain_associations(corpus, x, is_positional))
      sum += weight * of_y[feature];
    return sum;
  };
  return product(a, b) / std::sqrt(product(a, a) * product(b, b));
}

TEST(OnDemand, ContextCosinesAreThoseOfTheDefinition) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Corpus corpus = random_corpus(seed);
    const TokenPages tokens(corpus, {});
    const ContextTraits traits(corpus.vocabulary(), corpus.word_count());
    const auto uses = [&](WordId word) {
      return surroundings_of(tokens, spans_of_word(corpus, word));
    };
    const WordId a = kFirstWord + 2;
    ContextVectors vectors(traits, corpus.vocabulary().pos(a), a, uses(a));
    for (WordId b = kFirstWord; b < kFirstWord + 8; ++b) {
      const ContextCosines found = vectors.cosines(b, uses(b));
      EXPECT_NEAR(found.ifv, plain_context_cosine(corpus, a, b, true), 1e-4);
      EXPECT_NEAR(found.topic, plain_context_cosine(corpus, a, b, false), 1e-4);
      EXPECT_NEAR(found.coordination, a == b ? 1 : 0, 1e-4);
    }
  }
}

TEST(OnDemand, TheIndexOfSpellingsGivesThePairsCosines) {
  const Corpus corpus = random_corpus(4, {.words = 150, .sentences = 600});
  std::vector<WordId> words(corpus.vocabulary().size() - kFirstWord);
  std::iota(words.begin(), words.end(), kFirstWord);
  const Candidates candidates(corpus.vocabulary(), words);
  for (const char* lemma : {"w1", "w12", "w12x", "é", ""}) {
    const std::vector<float> all = candidates.spelling_cosines(lemma);
    for (std::size_t i = 0; i < words.size(); ++i)
      EXPECT_NEAR(all[i], candidates.spelling_cosine(lemma, corpus.vocabulary().lemma(words[i])),
                  1e-5);
  }
  EXPECT_NEAR(candidates.spelling_cosine("w12", "w12"), 1, 1e-5);
  EXPECT_GT(candidates.spelling_cosine("w12", "w123"), candidates.spelling_cosine("w12", "w13"));
}

TEST(OnDemand, OwnCountsDoNotJudgeASlotByItself) {
  Vocabulary vocabulary;
  const WordId seen = vocabulary.add("seen", 10);
  const WordId other = vocabulary.add("other", 10);
  const ContextTraits traits(vocabulary, 1000);
  const Surroundings slot = {{{seen, kSentenceStart}, {kSentenceEnd, kSentenceEnd}}};
  const Surroundings unseen = {{{other, kSentenceStart}, {kSentenceEnd, kSentenceEnd}}};
  const std::vector uses = {slot, unseen, unseen, unseen};
  const OwnCounts counts(traits, uses, 1e-4);
  // (0.2 / 0.01 + 0.8 * 2) / 4 and sqrt(0.2 / 0.04 + 0.8) on the left, (3.2 / 0.04 + 0.8) / 4
  // right.
  const double odds = 1e-4 * 5.4 * std::sqrt(5.8) * 20.2;
  EXPECT_NEAR(counts.probability(slot, false), odds / (1 + odds), 1e-6);
  EXPECT_LT(counts.probability(slot, true), odds / 20);
}

TEST(OnDemand, APhraseKnowsItsPartsAndWhatHoldsIt) {
  const GroupSpelling spelling("blood_cell");
  EXPECT_EQ(spelling.kinship("cell"), Kinship::kPart);
  EXPECT_EQ(spelling.kinship("blood-cell"), Kinship::kItself);
  EXPECT_EQ(spelling.kinship("red_blood_cell"), Kinship::kItself);
  EXPECT_EQ(spelling.kinship("nerve_cell"), Kinship::kNone);
  EXPECT_EQ(spelling.kinship("cellar"), Kinship::kNone);
}

}  // namespace
}  // namespace pds::test
