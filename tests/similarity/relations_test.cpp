#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "similarity/relations/affixes.hpp"
#include "similarity/relations/pair_uses.hpp"
#include "similarity/relations/relations.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

// The corpus is longer than one thread's block, which ends inside a sentence.
TEST(PairUses, AreThoseOfAPlainCountAtAnyThreadCount) {
  const Corpus corpus = random_corpus(1, {.words = 300, .sentences = 7000, .longest_sentence = 40});
  ASSERT_GT(corpus.tokens().size(), 1 << 17);
  TargetSet targets{Pos::kNoun, {}};
  std::vector<int> target_of(corpus.vocabulary().size(), -1);
  for (WordId word = kFirstWord + 5; targets.size() < 8; word += 2) {
    target_of[word] = static_cast<int>(targets.size());
    targets.words.push_back(word);
  }
  std::vector<ScoredPair> listed;
  for (TargetIndex a = 0; a < 8; ++a) listed.push_back({a, (a + 3) % 8, 0});
  const PairIndex pairs(targets.size(), listed);

  std::map<std::pair<int, int>, std::array<std::uint32_t, kPairUses>> expected;
  const auto tokens = corpus.tokens();
  for (Position first = 0; first < tokens.size(); ++first) {
    if (target_of[tokens[first]] < 0) continue;
    for (Position at = first + 1; tokens[at] != kSentenceEnd && at <= first + 30; ++at) {
      auto& counts = expected[std::minmax(target_of[tokens[first]], target_of[tokens[at]])];
      ++counts[at - first <= 5 ? kNear : kFar];
      counts[kAdjacent] += at == first + 1 ? 1 : 0;
    }
  }
  for (const int threads : {1, 3}) {
    const UseCounts counts = count_uses(corpus, targets, pairs, {.threads = threads});
    for (const auto& [a, b, score] : listed) {
      const auto& wanted =
          expected.at(std::minmax<int>({static_cast<int>(a), static_cast<int>(b)}));
      for (const PairUse use : {kNear, kFar, kAdjacent})
        EXPECT_EQ(counts.of_pairs[pairs.find(b, a).value()][use], wanted[use]);
    }
  }
}

TEST(PairUses, TellTheFramesApart) {
  const std::pair<std::string, PairUse> cases[] = {{"between a X and the Y", kFramed},
                                                   {"from Y to X", kFramed},
                                                   {"X rather than Y", kSetAgainst},
                                                   {"X or Y", kAlternatives},
                                                   {"X / Y", kSlashed},
                                                   {"X and Y", kConjoined},
                                                   {"X , Y", kInSeries},
                                                   {"very X and Y", kIntensified},
                                                   {"X ( Y )", kGlossed},
                                                   {"a X day and a Y day", kParallel},
                                                   {"X today but Y tomorrow", kAcrossBut},
                                                   {"not X today if Y", kNegated}};
  for (const auto& [sentence, use] : cases) {
    const Corpus corpus = corpus_from_sentences(std::vector<std::string>{sentence, "X", "Y"});
    const auto [x, y] =
        std::minmax({*corpus.vocabulary().find("X"), *corpus.vocabulary().find("Y")});
    auto counts = count_uses(corpus, {Pos::kNone, {x, y}}, PairIndex(2, {{0, 1, 0}}), {}).of_pairs;
    std::array<std::uint32_t, kPairUses> expected{};
    expected[use] = expected[kNear] = 1;
    EXPECT_EQ(counts.at(0), expected) << sentence;
  }
}

TEST(WordShapes, OpposeByTheirAffixes) {
  const auto shape = [](const std::string& lemma) {
    Vocabulary vocabulary;
    return WordShape(vocabulary, vocabulary.add(lemma + "/ADJ", 1), language_of("en"));
  };
  for (const auto& [a, b] : {std::pair("fair", "unfair"), std::pair("import", "export"),
                             std::pair("useless", "useful"), std::pair("go_up", "go_down")}) {
    EXPECT_TRUE(shape(a).opposes(shape(b)) && shape(b).opposes(shape(a))) << a;
  }
  EXPECT_FALSE(shape("fair").opposes(shape("just")));
  EXPECT_TRUE(shape("rbc").is_variant_of(shape("red_blood_cell")));
  EXPECT_TRUE(shape("colour").is_variant_of(shape("color")));
  EXPECT_FALSE(shape("rat").is_variant_of(shape("red_blood_cell")));
  EXPECT_TRUE(shape("red_blood_cell").contains(shape("blood_cell")));
  EXPECT_FALSE(shape("red_blood_cell").contains(shape("ell")));
}

TEST(JudgePairs, TrustsTwoTermsNoMoreThanTheWordsInWhichTheyDiffer) {
  const std::vector<std::string> lemmas = {
      "rise", "fall", "price_rise", "price_fall", "price_list", "rate_of_tax", "rate_of_the_tax"};
  std::vector<std::string> sentences(lemmas.size());
  std::ranges::transform(lemmas, sentences.begin(), [](auto& lemma) { return lemma + "/NOUN"; });
  const Corpus corpus = corpus_from_sentences(sentences);
  TargetSet targets{Pos::kNoun, {}};
  for (const std::string& token : sentences)
    targets.words.push_back(corpus.vocabulary().find(token).value());
  const NeighborLists lists = {{{1, 1}}, {{0, 1}}, {{0, 2}, {3, 1}, {4, 0}}, {{2, 1}}, {{2, 1}},
                               {{6, 1}}, {{5, 1}}};
  const PairFeatures features(corpus, targets, lists, {}, nullptr, {});
  const auto judged = judge_pairs(features, Pos::kNoun, /*consult_wordnet=*/true, {});
  const auto of = [&](TargetIndex a, TargetIndex b) {
    return judged[features.index().find(a, b).value()];
  };
  EXPECT_TRUE(of(2, 3).opposite);
  EXPECT_EQ(of(2, 3).confidence, 0);
  EXPECT_LE(of(2, 4).confidence, 0.15F);
  EXPECT_LE(of(2, 0).confidence, 0.04F);
  EXPECT_GT(of(5, 6).confidence, 0);
  using Words = std::pair<std::string_view, std::string_view>;
  EXPECT_EQ(features.shape(5).words_apart_from(features.shape(6)), Words("", "the"));
}

}  // namespace
}  // namespace pds::test
