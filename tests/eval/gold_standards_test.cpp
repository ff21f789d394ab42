// WordNet, the sample, word-pair scoring and lexical substitution.

#include <algorithm>

#include "base/text.hpp"
#include "eval/pairs/pair_ranks.hpp"
#include "eval/substitution/lexical_substitution.hpp"
#include "eval/wordnet/precision.hpp"
#include "eval/wordnet/targets.hpp"
#include "tests/support/score_matrix.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using test::contains;
using test::error_of;
using Words = std::vector<std::string>;

constexpr std::string_view kWordNet =
    "  1 A licence.\n"
    "00000010 03 n 01 animal 0 002 ~ 00000020 n 0000 ~ 00000030 n 0000 | a being\n"
    "00000020 03 n 02 dog 0 Hound 0 003 @ 00000010 n 0000 ~ 00000040 n 0000 ~i 00000050 n 0000 | \n"
    "00000030 03 n 01 cat 0 001 @ 00000010 n 0000 | a pet\n"
    "00000040 03 n 01 sea_dog 0 001 @ 00000020 n 0000 | a kind\n"
    "00000050 03 n 01 Rex 0 001 @i 00000020 n 0000 | a name\n";

TEST(WordNet, GoldSetsFollowTheLinks) {
  const test::TempDir folder;
  const auto file = folder.write("data.noun", kWordNet);
  const WordNet wordnet(file);
  EXPECT_EQ(wordnet.gold("Dog").synonyms, Words{"hound"});
  EXPECT_EQ(wordnet.gold("dog").neighbors, (Words{"animal", "cat", "hound", "sea_dog"}));
  EXPECT_EQ(wordnet.gold("rex").neighbors, Words{});
  EXPECT_EQ(WordNet(file, true).gold("rex").neighbors, (Words{"dog", "hound", "sea_dog"}));
  EXPECT_TRUE(wordnet.has("HOUND"));
  EXPECT_FALSE(wordnet.has("table"));
}

TEST(WordNet, AnAdjectivesNeighboursAreItsCluster) {
  const test::TempDir folder;
  const WordNet wordnet(folder.write(
      "data.adj",
      "00000010 00 a 02 large 0 big 0 003 & 00000020 a 0000 & 00000030 a 0000 ! 00000040 a 0101 |\n"
      "00000020 00 s 01 huge 0 001 & 00000010 a 0000 |\n"
      "00000030 00 s 01 vast(a) 0 001 & 00000010 a 0000 |\n"
      "00000040 00 a 01 small 0 001 ! 00000010 a 0101 |\n"));
  EXPECT_EQ(wordnet.gold("large").synonyms, Words{"big"});
  EXPECT_EQ(wordnet.gold("large").neighbors, (Words{"big", "huge", "vast"}));
  EXPECT_EQ(wordnet.gold("huge").neighbors, (Words{"big", "large", "vast"}));
  EXPECT_EQ(wordnet.gold("small").neighbors, Words{});
}

TEST(WordNet, ABadFileIsNamedWithTheRemedy) {
  const test::TempDir folder;
  const auto refusal = [&](std::string_view text) {
    return error_of([&] { const WordNet wordnet(folder.write("data.noun", text)); });
  };
  EXPECT_TRUE(contains(error_of([&] { const WordNet wordnet(folder / "none"); }), "WNSEARCHDIR"));
  EXPECT_TRUE(contains(refusal(""), "no synsets"));
  EXPECT_TRUE(contains(refusal("<html>\n"), "data.noun:1: not a synset"));
  EXPECT_TRUE(contains(refusal(kWordNet.substr(0, 60)), "data.noun:2: not a synset"));
  EXPECT_TRUE(contains(refusal(kWordNet.substr(0, kWordNet.find("00000030 03"))), "is missing"));
  EXPECT_TRUE(contains(refusal("00000010 03 n ffffffff a 0 000 |\n"), "not a synset"));
}

TEST(WordNet, AgreesWithTheReferenceGoldSets) {
  SKIP_WITHOUT_SHARED();
  const WordNet verbs(wordnet_file(default_wordnet_folder(), Pos::kVerb));
  const WordNet nouns(wordnet_file(default_wordnet_folder(), Pos::kNoun));
  const std::string text = test::read_file(test::shared_path("reference/wordnet-gold.tsv"));
  const auto words = [](std::string_view field) {
    const auto views = split_words(field);
    return Words(views.begin(), views.end());
  };
  int checked = 0;
  for (const std::string_view line : split(text, '\n')) {
    const auto fields = split(line, '\t');
    if (fields.size() < 4 || fields[1] == "pos") continue;
    const GoldSets gold = (fields[1] == "VERB" ? verbs : nouns).gold(fields[0]);
    EXPECT_EQ(gold.synonyms, words(fields[2])) << fields[0];
    EXPECT_EQ(gold.neighbors, words(fields[3])) << fields[0];
    ++checked;
  }
  EXPECT_EQ(checked, 17);
}

/// Four nouns, of which dog and cat are the closest, and then hound and table.
class FourNouns : public testing::Test {
 protected:
  FourNouns() {
    for (const char* token : {"dog/NOUN", "cat/NOUN", "hound/NOUN", "table/NOUN"}) {
      vocabulary.add(token, 80 >> (vocabulary.size() - kFirstWord));
    }
    vocabulary.add("dog/VERB", 5);
    vocabulary.add("<rare>/NOUN", 500);
    targets = select_targets(vocabulary, Pos::kNoun, nullptr);
    const float scores[4][4] = {{0, 9, 4, 1}, {9, 0, 3, 2}, {4, 3, 0, 5}, {1, 2, 5, 0}};
    auto matrix = std::make_unique<ScoreMatrix>(4);
    for (std::size_t a = 0; a < 4; ++a) std::ranges::copy(scores[a], matrix->row(a).begin());
    similarities.push_back(std::move(matrix));
  }

  const test::TempDir folder;
  const WordNet wordnet{folder.write("data.noun", kWordNet)};
  Vocabulary vocabulary;
  TargetSet targets;
  Similarities similarities;
};

TEST_F(FourNouns, TargetsAreWordsOfOneTagThatWordNetHas) {
  EXPECT_EQ(targets.size(), 4);
  EXPECT_EQ(select_targets(vocabulary, Pos::kNoun, &wordnet).size(), 3);
}

TEST_F(FourNouns, TheSampleIsDrawnInProportionToFrequency) {
  std::vector<double> shares(4);
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    shares[draw_sample(vocabulary, targets, 1, Split::kTest, seed)[0]] += 1.0 / 3000;
  }
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(shares[i], (80 >> i) / 150.0, 0.025);
}

TEST_F(FourNouns, TheDevelopmentSampleTakesWhatTheTestSampleLeaves) {
  auto both = draw_sample(vocabulary, targets, 3, Split::kTest, 7);
  const auto dev = draw_sample(vocabulary, targets, 3, Split::kDev, 7);
  both.insert(both.end(), dev.begin(), dev.end());
  std::ranges::sort(both);
  EXPECT_EQ(both, (std::vector<TargetIndex>{0, 1, 2, 3}));
  EXPECT_EQ(both, draw_sample(vocabulary, targets, 1000, Split::kTest, 7));
}

TEST_F(FourNouns, ASmallDevelopmentSampleStaysClearOfALargerTestSample) {
  const auto test = draw_sample(vocabulary, targets, 3, Split::kTest, 7);
  EXPECT_EQ(std::ranges::count(test, draw_sample(vocabulary, targets, 1, Split::kDev, 7).at(0)), 0);
  EXPECT_EQ(kept_for_testing(3000, 300), 1000);
  EXPECT_EQ(kept_for_testing(3000, 1200), 1200);
}

TEST_F(FourNouns, PrecisionCountsRelatedWordsAmongTheNearest) {
  const auto judged = judge_neighbors(*similarities[0], vocabulary, targets,
                                      std::vector<TargetIndex>{0}, wordnet, 10, {});
  EXPECT_EQ(judged[0], (std::vector<JudgedNeighbor>{{"cat", Relation::kNeighbor},
                                                    {"hound", Relation::kSynonym},
                                                    {"table", Relation::kNone}}));
  const std::vector ranked = {Relation::kNeighbor, Relation::kSynonym, Relation::kNone};
  EXPECT_EQ(precision_at(ranked, Relation::kSynonym, 1), 0);
  EXPECT_EQ(precision_at(ranked, Relation::kNeighbor, 1), 1);
  EXPECT_EQ(precision_at(ranked, Relation::kSynonym, 5), 0.2);
  EXPECT_EQ(precision_at(ranked, Relation::kNeighbor, 5), 0.4);
}

TEST_F(FourNouns, PairsOutsideTheTopTieForLastAndAWordWithItselfIsFirst) {
  const std::vector<WordPair> pairs = {
      {"dog", "cat", 7, Pos::kNoun},   {"dog", "hound", 9, Pos::kNoun},
      {"cat", "table", 1, Pos::kNoun}, {"cat", "cat", 10, Pos::kNoun},
      {"cat", "yak", 5, Pos::kNoun},   {"table", "hound", 1, Pos::kNoun}};
  const auto ranks = rank_pairs(pairs, vocabulary, {&targets, 1}, similarities, 1, {});
  EXPECT_EQ(ranks, (std::vector<PairRanks>{
                       {"NOUN", {3, 4, 1, 5, 2, 1}, {4, 2, 1, 5, 0, 3}, {3, 1, 1, 4, 0, 2}}}));
  EXPECT_EQ(count_target_pairs(pairs, vocabulary, {&targets, 1}), 5);
}

TEST(Substitution, GapIsKishidas) {
  using Scores = std::vector<std::optional<double>>;
  const std::vector votes = {3, 0, 1};
  EXPECT_DOUBLE_EQ(generalized_average_precision(votes, Scores{9, 1, 5}), 1);
  // Ranked 0, 1, 3 against the ideal 3, 1.
  EXPECT_DOUBLE_EQ(generalized_average_precision(votes, Scores{std::nullopt, -1, -5}),
                   (1.0 / 2 + 4.0 / 3) / (3 + 4.0 / 2));
}

TEST(Substitution, PoolsOneWordCandidates) {
  const test::TempDir folder;
  SubstitutionFiles files{
      folder.write("sentences",
                   "bright.a\t1\t1\ta bright boy\r\nbright.a\t2\t0\tbright sun\r\n"
                   "bright.a\t3\t0\tbright room\r\n"),
      folder.write("gold",
                   "bright.a 1 :: clever 2;most able 1;\nbright.a 2 :: luminous 3;\n"
                   "bright.a 3 :: well-lit 1;\n")};
  const SubstitutionSet set = read_substitution_set(files);
  ASSERT_EQ(set.instances.size(), 2);
  EXPECT_EQ(set.left_out, 1);
  EXPECT_EQ(set.instances[0].candidates, (Words{"clever", "luminous"}));
  EXPECT_EQ(set.instances[0].word.tokens[set.instances[0].word.index], "bright");
  EXPECT_EQ(set.instances[1].votes, (std::vector{0, 3}));

  files.gold = folder.write("gold", "bright.a 1 :: clever;\n");
  EXPECT_TRUE(contains(error_of([&] { read_substitution_set(files); }), "gold:1: 'clever' is not"));
  files.gold = folder.write("gold", "dim.a 9 :: dark 1;\n");
  EXPECT_TRUE(contains(error_of([&] { read_substitution_set(files); }), "no sentence for"));
  files.gold = folder.write("gold", "half lit.J 9 :: dark 1; 1;\nbright.a 1 :: clever 2;\n");
  files.shared_gold = true;
  EXPECT_EQ(read_substitution_set(files).instances.size(), 1);
}

TEST(Substitution, ReadsThePublishedTestSet) {
  SKIP_WITHOUT_SHARED();
  const auto folder = test::shared_path("data/lexical-substitution");
  const SubstitutionSet set = read_substitution_set(
      {folder / "lst_test.preprocessed", folder / "lst_test.gold", {folder / "lst_trial.gold"}});
  EXPECT_EQ(set.instances.size(), 1688);
}

}  // namespace
}  // namespace pds
