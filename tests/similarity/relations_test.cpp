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
  for (WordId word = kFirstWord + 5; targets.size() < 24; word += 2) {
    target_of[word] = static_cast<int>(targets.size());
    targets.words.push_back(word);
  }
  std::vector<ScoredPair> listed;
  for (TargetIndex a = 0; a < 24; ++a) {
    for (const TargetIndex step : {3, 7, 21}) listed.push_back({a, (a + step) % 24, 0});
  }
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

TEST(PairUses, CountTermsThatShareTheirCommonWordAcrossAConjunction) {
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>{
      "left and right_arm", "left_arm", "left_arm and leg", "left_leg", "up and right_arm"});
  const auto id = [&](const char* token) { return corpus.vocabulary().find(token).value(); };
  TargetSet targets{Pos::kNone, {id("left_arm"), id("right_arm"), id("left_leg")}};
  std::ranges::sort(targets.words);
  const PairIndex pairs(3, {{0, 1, 0}, {0, 2, 0}, {1, 2, 0}});
  const UseCounts counts = count_uses(corpus, targets, pairs, {});
  const auto conjoined = [&](const char* a, const char* b) {
    const auto pair = pairs.find(targets.index_of(id(a)).value(), targets.index_of(id(b)).value());
    return counts.of_pairs[pair.value()][kConjoined];
  };
  EXPECT_EQ(conjoined("left_arm", "right_arm"), 1);
  EXPECT_EQ(conjoined("left_arm", "left_leg"), 1);
  EXPECT_EQ(conjoined("right_arm", "left_leg"), 0);
  EXPECT_EQ(counts.of_words[targets.index_of(id("right_arm")).value()][kAnew], 1);
}

TEST(PairUses, FollowTheLanguage) {
  const std::pair<const char*, const char*> framed[] = {
      {"de", "weder X noch Y"},  {"es", "ni X ni Y"},     {"fr", "entre le X et le Y"},
      {"it", "tra il X e il Y"}, {"nl", "zowel X als Y"}, {"pt_BR", "ora X , ora Y"},
      {"ru", "то X , то Y"}};
  for (const auto& [code, sentence] : framed) {
    const Corpus english = corpus_from_sentences(std::vector<std::string>{sentence});
    const Corpus corpus(english.vocabulary(), {english.tokens().begin(), english.tokens().end()},
                        language_of(code));
    const auto [x, y] =
        std::minmax({*corpus.vocabulary().find("X"), *corpus.vocabulary().find("Y")});
    const auto counts = count_uses(corpus, {Pos::kNone, {x, y}}, PairIndex(2, {{0, 1, 0}}), {});
    EXPECT_EQ(counts.of_pairs.at(0)[kFramed], 1) << code;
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

/// Nouns that occur once each, in the order of their targets.
struct Nouns {
  explicit Nouns(std::vector<std::string> lemmas)
      : corpus(corpus_from_sentences([&] {
          for (std::string& lemma : lemmas) lemma += "/NOUN";
          return lemmas;
        }())) {
    for (const std::string& token : lemmas)
      targets.words.push_back(corpus.vocabulary().find(token).value());
  }

  PairJudgement judge(const NeighborLists& lists, TargetIndex a, TargetIndex b,
                      const OutsideView* view = nullptr) const {
    const PairFeatures features(corpus, targets, lists, {}, {view}, {});
    EXPECT_EQ(unfitted_features(features), std::vector<std::string>{});
    return judge_pairs(features, Pos::kNoun, /*consult_wordnet=*/true, {})
        .at(features.index().find(a, b).value());
  }

  Corpus corpus;
  TargetSet targets{Pos::kNoun, {}};
};

TEST(JudgePairs, FollowTheWordsInWhichTwoTermsDiffer) {
  const Nouns nouns({"rise", "fall", "price_rise", "price_fall", "left_arm", "right_arm", "colour",
                     "color", "colour_of_hair", "color_of_hair"});
  NeighborLists lists(10);
  for (TargetIndex a = 0; a < 10; ++a) lists[a] = {{a ^ 1, 1}};
  for (const TargetIndex first : {2U, 4U}) {
    EXPECT_TRUE(nouns.judge(lists, first, first + 1).opposite);
    EXPECT_EQ(nouns.judge(lists, first, first + 1).confidence, 0);
  }
  EXPECT_GT(nouns.judge(lists, 6, 7).confidence, 0.4);
  EXPECT_GE(nouns.judge(lists, 8, 9).confidence, nouns.judge(lists, 6, 7).confidence);
}

// In Cranfield, "wood" had support for one neighbour, and "oil" scored far above that.
TEST(JudgePairs, AreNotMadeSureByAListThatIsTooShortToCompareWith) {
  const Nouns nouns({"oil", "wood", "light", "calculus", "transformation"});
  for (const float score : {5.0F, 50.0F}) {
    const NeighborLists lists = {
        {{1, score, 7}, {2, 0, 5}, {3, -0.5F, 5}}, {{4, -1, 3}}, {}, {}, {}};
    EXPECT_LT(nouns.judge(lists, 0, 1).confidence, 0.2) << score;
  }
}

/// Says the same of every pair.
struct SameOutside final : OutsideView {
  explicit SameOutside(OutsidePair of_all) : pair(of_all) {}
  OutsideWord word(TargetIndex /*a*/) const override { return {0.3F, pair.trust, 0}; }
  std::vector<OutsidePair> pairs(TargetIndex /*a*/,
                                 std::span<const TargetIndex> others) const override {
    return std::vector(others.size(), pair);
  }
  OutsidePair pair;
};

TEST(JudgePairs, HearOtherTextOnlyThroughTheGate) {
  const Nouns nouns({"school", "academy"});
  const auto judge = [&](float trust, float closeness, KnownRelation relation) {
    const SameOutside view(
        {.own = 3, .trust = trust, .closeness = closeness, .relation = relation});
    return nouns.judge({{{1, 3, 9}}, {{0, 3, 9}}}, 0, 1, &view);
  };
  EXPECT_GT(judge(1, 1.5F, {.confidence = 0.8F}).confidence, 2 * judge(1, 0, {}).confidence);
  EXPECT_EQ(judge(0, 1.5F, {.confidence = 0.8F}).confidence, judge(0, 0, {}).confidence);
  EXPECT_TRUE(judge(1, 1.5F, {.opposite = true}).opposite);
  EXPECT_FALSE(judge(0, 1.5F, {.opposite = true}).opposite);
}

}  // namespace
}  // namespace pds::test
