#include "eval/senses/sense_sets.hpp"

#include <algorithm>

#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using SenseKey = std::map<std::string, GradedSenses>;

/// Fuzzy NMI and fuzzy B-cubed over all words. `given` has every use of `gold`. The official
/// scorers of 2013 also read its other uses, as having no gold sense, but divide by the number in
/// `gold`.
std::pair<double, double> fuzzy_scores_of(const SenseKey& gold, const SenseKey& given) {
  std::map<std::string, std::array<std::vector<GradedSenses>, 2>> by_word;
  for (const auto& [id, senses] : given) {
    auto& [of_gold, of_given] = by_word[id.substr(0, id.rfind('.'))];
    of_gold.push_back(gold.contains(id) ? gold.at(id) : GradedSenses());
    of_given.push_back(senses);
  }
  double nmi = 0;
  double precision = 0;
  double recall = 0;
  for (const auto& [word, keys] : by_word) {
    const auto uses = static_cast<double>(keys[0].size());
    const double scale =
        uses / (uses - static_cast<double>(std::ranges::count(keys[0], GradedSenses())));
    nmi += fuzzy_nmi(keys[0], keys[1]);
    precision += scale * fuzzy_b_cubed(keys[1], keys[0]);
    recall += scale * fuzzy_b_cubed(keys[0], keys[1]);
  }
  const auto words = static_cast<double>(by_word.size());
  return {nmi / words, 2 * precision * recall / (precision + recall) / words};
}

TEST(FuzzyScores, AreThoseOfTheOfficialScorers) {
  SKIP_WITHOUT_SHARED();
  const auto key = [](const std::string& ending) {
    const auto files = read_files_of(shared_path("data/senses/semeval2013-wsi.tar.zst"),
                                     [&](std::string_view name) { return name.ends_with(ending); });
    return parse_sense_key(files.empty() ? "" : files.begin()->second, ending);
  };
  const SenseKey gold = key("/gold/all.key");
  ASSERT_EQ(gold.size(), 4664);
  SenseKey one_cluster = gold;
  for (auto& [id, senses] : one_cluster) senses = {{"all", 1}};
  const std::tuple<SenseKey, double, double> official[] = {
      {key("/y-22-cluster-test.key"), 0.065040, 0.390285},
      {key("/y-22-cluster-test-remove5-add1000.key"), 0.039292, 0.450677},
      {key("/hdp-wsi-sample-50k.key"), 0.059643, 0.482523},
      {one_cluster, 0, 0.623479}};
  for (const auto& [given, nmi, b_cubed] : official) {
    const std::pair found = fuzzy_scores_of(gold, given);
    EXPECT_NEAR(found.first, nmi, 1e-6);
    EXPECT_NEAR(found.second, b_cubed, 1e-6);
  }
}

TEST(FuzzyScores, AreOneForTheSameGroupsUnderOtherNames) {
  const auto key = [](std::string_view senses) {
    std::string text;
    for (std::size_t i = 0; i < senses.size(); ++i)
      text += "w.n w.n." + std::to_string(i) + ' ' + senses[i] + "/4\n";
    return parse_sense_key(text, "key");
  };
  EXPECT_EQ(fuzzy_scores_of(key("aabb"), key("yyxx")), std::pair(1.0, 1.0));
  // One cluster has every pair that belongs together, and a third of its pairs do.
  EXPECT_EQ(fuzzy_scores_of(key("aabb"), key("xxxx")), std::pair(0.0, 0.5));
  EXPECT_TRUE(contains(error_of([] { parse_sense_key("\nw.n w.n.1 a/b\n", "key"); }), "key:2:"));
}

TEST(AdjustedRandIndex, IsThatOfTheFormula) {
  using Labels = std::vector<std::size_t>;
  EXPECT_EQ(adjusted_rand_index(Labels{0, 0, 1}, Labels{5, 5, 2}), 1);
  EXPECT_EQ(adjusted_rand_index(Labels{0, 0, 1, 1}, Labels{0, 0, 0, 0}), 0);
  // Of six pairs, two are together in one, one in the other, and that one in both.
  EXPECT_NEAR(adjusted_rand_index(Labels{0, 0, 1, 1}, Labels{0, 0, 1, 2}), 4.0 / 7, 1e-12);
}

TEST(SenseSets, HaveTheMeanJudgementsAndPeriodsOfDwug) {
  const TempDir dir;
  std::filesystem::create_directories(dir / "set/clusters/opt");
  std::filesystem::create_directories(dir / "set/data/bank");
  dir.write("set/clusters/opt/bank.tsv", "identifier\tcluster\n");
  dir.write("set/data/bank/uses.tsv",
            "grouping\tidentifier\tcontext\tindexes_target_token\n"
            "1970-2015\tu1\tbank\t0:4\n1929-1965\tu2\tbank\t0:4\n");
  const std::string judged =
      "identifier1\tidentifier2\tjudgment\nu1\tu2\t4\nu2\tu1\t1\nu1\tu2\t0\n";
  dir.write("set/data/bank/judgments.tsv", judged);
  const std::vector<GoldUse> uses = read_sense_set(dir / "set", "dwug").at("bank/NOUN");
  EXPECT_TRUE(uses.at(0).is_later && !uses.at(1).is_later);
  EXPECT_EQ(uses[1].judged, (std::map<std::size_t, double>{{0, 2.5}}));
  dir.write("set/data/bank/judgments.tsv", judged + "u1\tu3\t2\n");
  EXPECT_TRUE(contains(error_of([&] { read_sense_set(dir / "set", "dwug"); }), "judgments.tsv:5:"));
}

TEST(SenseSets, AreReadInEachPublishedLayout) {
  const TempDir dir;
  const std::pair<const char*, const char*> files[] = {
      {"semeval2013/keys/gold/all.key", "bank.n bank.n.1 river/4 money/2\n"},
      {"semeval2013/xml-format/bank.n.xml",
       "<instances><instance id='bank.n.1' tokenStart='5' tokenEnd='10'>Café banks fell"
       "</instance></instances>"},
      {"senseval3/EnglishLS.test.key", "bank.n bank.n.bnc.1 river U\n"},
      {"senseval3/EnglishLS.test",
       "<instance id=\"bank.n.bnc.1\">\n<context>Caf\xe9 <head>banks</head> fell</context>\n"},
      {"coarsewsd/bank/train.gold.txt", "river\r\n"},
      {"coarsewsd/bank/train.data.txt", "1\tCafé banks fell\r\n"},
      {"dwug/clusters/opt/bank_nn.csv", "identifier\tcluster\nu1\triver\n"},
      {"dwug/data/bank_nn/uses.csv",
       "grouping\tidentifier\tcontext\tindexes_target_token\n2\tu1\tCafé banks fell\t5:10\n"}};
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((dir / name).parent_path());
    dir.write(name, text);
  }
  for (const std::string& format : sense_set_formats()) {
    const GoldUse use = read_sense_set(dir / format, format).at("bank/NOUN").at(0);
    EXPECT_EQ(use.text.left + '[' + use.text.inside + ']' + use.text.right, "Café [banks] fell");
    EXPECT_EQ(use.senses.at("river"), 1);
    EXPECT_EQ(use.is_later, format == "dwug");
  }
  EXPECT_TRUE(contains(error_of([&] { read_sense_set(dir / "dwug", "semeval2013"); }),
                       "give the whole set, and its right format"));
}

}  // namespace
}  // namespace pds::test
