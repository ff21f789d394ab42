// Questions of meaning about patterns, and within a part of the corpus.

#include <algorithm>
#include <set>

#include "tests/thesaurus/planted.hpp"

namespace pds::test {
namespace {

/// The planted corpus with no terms, so that "stock market" is only a phrase of it.
class PatternMeaning : public ::testing::Test {
 protected:
  PatternMeaning() {
    planted::write(dir);
    build_thesaurus(
        {(dir / "text").string()}, dir / "plain",
        {.corpus = {.min_count = 5, .path_pattern = "{half}/{year}.txt"}, .method = "pds"});
  }

  Thesaurus open(int threads = 1) const { return Thesaurus(dir / "plain", {.threads = threads}); }

  TempDir dir;
};

bool has_only(const planted::Topic& topic, const std::vector<ScoredWord>& words) {
  return !words.empty() && std::ranges::all_of(words, [&](const ScoredWord& one) {
    return topic.has(one.word.lemma);
  });
}

TEST_F(PatternMeaning, AnyPatternGetsTheNeighboursOfItsTopic) {
  const Thesaurus thesaurus = open();
  const std::pair<const char*, const planted::Topic*> cases[] = {
      {"stock markets", &planted::kMoney},
      {"guit*", &planted::kMusic},
      {"barn|wagon", &planted::kFarm},
      {R"([lemma="willow" & pos="NOUN"])", &planted::kRiver}};
  for (const auto& [pattern, topic] : cases) {
    SCOPED_TRACE(pattern);
    const std::vector<WordList> lists = thesaurus.similar(pattern, 3);
    ASSERT_EQ(lists.size(), 1);
    EXPECT_EQ(lists[0].word.token(), pattern);
    EXPECT_EQ(lists[0].word.frequency, thesaurus.concordance(pattern, SIZE_MAX).lines.size());
    EXPECT_EQ(lists[0].sampled, lists[0].word.frequency);
    EXPECT_TRUE(has_only(*topic, lists[0].entries));
  }
  const WordList all = thesaurus.similar("barn|wagon", 100).at(0);
  EXPECT_TRUE(std::ranges::is_sorted(all.entries, std::greater(), &ScoredWord::score));
  for (const ScoredWord& one : all.entries) {
    EXPECT_EQ(one.word.pos, "NOUN");
    EXPECT_TRUE(one.word.lemma != "barn" && one.word.lemma != "wagon");
    EXPECT_TRUE(one.support.has_value());
  }
  EXPECT_EQ(thesaurus.similar("crossed the|this", 1).at(0).entries.size(), 1);
  EXPECT_EQ(thesaurus.similar("this", 1).at(0).entries.at(0).word.pos, "DET");
  EXPECT_FALSE(thesaurus.similar("barn").at(0).sampled.has_value());
}

TEST_F(PatternMeaning, AWordHasOtherNeighboursInEachPart) {
  const Thesaurus thesaurus = open();
  const auto within = [&](const char* condition) {
    return thesaurus.similar({.word = "violins", .top = 3, .where = {condition}}).at(0);
  };
  EXPECT_TRUE(has_only(planted::kMusic, within("year<1925").entries));
  EXPECT_TRUE(has_only(planted::kFarm, within("year>=1925").entries));
  EXPECT_EQ(within("year<1925").word.token(), "violin/NOUN");
  EXPECT_EQ(within("year<1925").word.frequency + within("year>=1925").word.frequency,
            thesaurus.readings("violin").at(0).frequency);

  const Explanation why = thesaurus.explain({.a = "violin", .b = "barn", .where = {"half=new"}});
  for (const Direction* way : {&why.a_to_b, &why.b_to_a}) {
    EXPECT_EQ(way->contexts, way->word.frequency);
    ASSERT_EQ(way->shared.size(), 3);
    for (const ContextEvidence& context : way->shared) EXPECT_TRUE(contains(context.file, "/new/"));
  }
}

TEST_F(PatternMeaning, ScoresAndExplanationsAgreeWithTheListOnAnyThreadCount) {
  const Thesaurus thesaurus = open();
  const WordList list = thesaurus.similar("stock market", 5).at(0);
  const WordList again = open(3).similar("stock market", 5).at(0);
  for (std::size_t i = 0; i < 5; ++i) {
    const std::string other = list.entries.at(i).word.token();
    EXPECT_EQ(again.entries.at(i).score, list.entries[i].score);
    EXPECT_NEAR(thesaurus.score("stock market", other).at(0).score, list.entries[i].score, 1e-4);
    EXPECT_NEAR(thesaurus.explain(other, "stock market").pair.score, list.entries[i].score, 1e-4);
  }
  EXPECT_GT(thesaurus.score("stock market", "lend*").at(0).score,
            thesaurus.score("stock market", "guit*").at(0).score);
  const ContextEvidence best = thesaurus.explain("stock market", "lend*").a_to_b.shared.at(0);
  EXPECT_EQ(best.sentence.substr(best.word_begin, best.word_size), "stock market");
  EXPECT_TRUE(contains(error_of([&] { thesaurus.explain("guit*", "guitar"); }), "two different"));
}

TEST_F(PatternMeaning, SensesKeepTheirNumbersWithinAPart) {
  const Thesaurus thesaurus = open();
  const WordSenses all = thesaurus.senses("violin*", 3);
  ASSERT_EQ(all.senses.size(), 2);
  EXPECT_EQ(all.sampled, all.word.frequency);
  for (const Sense& sense : all.senses) {
    const bool is_early = planted::kMusic.has(sense.examples.at(0));
    const std::vector<std::string> where = {is_early ? "half=old" : "half=new"};
    const WordSenses some = thesaurus.senses({.word = "violin*", .top = 3, .where = where});
    ASSERT_EQ(some.senses.size(), 1);
    EXPECT_EQ(some.senses[0].number, sense.number);
    EXPECT_EQ(some.senses[0].occurrences, sense.occurrences);
    EXPECT_TRUE(has_only(is_early ? planted::kMusic : planted::kFarm, some.senses[0].neighbors));
    const auto other = static_cast<std::size_t>(3 - sense.number);
    EXPECT_THROW(thesaurus.similar({.word = "violin*", .sense = other, .where = where}),
                 UnknownWord);
  }
}

TEST_F(PatternMeaning, APatternIsComparedBetweenParts) {
  const Thesaurus thesaurus = open();
  const CompareOptions halves{.a = {"old"}, .b = {"new"}};
  EXPECT_LT(thesaurus.compare_word("the violin", halves).parts.at(0).change.value().q, 0.01);
  EXPECT_GT(thesaurus.compare_word("stock market", halves).parts.at(0).change.value().q, 0.01);
  CompareOptions middle = halves;
  middle.where = {"year>1910", "year<1940"};
  EXPECT_EQ(thesaurus.compare_word("viol*", middle).parts.at(0).frequency,
            thesaurus.concordance("violin", SIZE_MAX, {"year>1910", "half=old"}).lines.size());
}

TEST_F(PatternMeaning, ARefusalGivesTheCountOrNearSpellings) {
  const Thesaurus thesaurus = open();
  const auto reason = [&](const char* word, const std::vector<std::string>& where = {}) {
    return error_of([&] { thesaurus.similar({.word = word, .where = where}); });
  };
  const std::size_t count = thesaurus.concordance("barn", SIZE_MAX, {"year=1901"}).lines.size();
  EXPECT_TRUE(contains(reason("barn", {"year=1901"}), fmt::format("it occurs {} time", count)));
  EXPECT_TRUE(contains(reason("barn", {"year=1901"}), "where year=1901, and an answer needs 10"));
  EXPECT_TRUE(
      contains(reason("violni", {"half=old"}), "never seen in the corpus; near spellings: violin"));
  EXPECT_EQ(reason("market stock"), "'market stock' was never seen in the corpus");
  EXPECT_THROW(thesaurus.similar("[lemma="), UsageError);
}

TEST_F(PatternMeaning, CompletesPhrasesAndPatterns) {
  const Thesaurus thesaurus = open();
  const auto tokens = [&](const char* text) {
    std::vector<std::string> found;
    for (const Word& word : thesaurus.complete({text}).words) found.push_back(word.token());
    return found;
  };
  using Tokens = std::vector<std::string>;
  EXPECT_EQ(tokens("stock mar"), Tokens{"stock market"});
  EXPECT_EQ(thesaurus.complete({"stock mar"}).words.at(0).frequency,
            thesaurus.similar("stock market").at(0).word.frequency);
  EXPECT_EQ(tokens("barn|wag"), Tokens{"barn|wagon"});
  EXPECT_EQ(tokens("*olin"), (Tokens{"*olin", "violin"}));
  EXPECT_EQ(tokens("ever"), Tokens{"every/DET"});
  for (const char* unfinished : {"[lemma=\"ba", "barn|", "|barn", "zz*"})
    EXPECT_EQ(tokens(unfinished), Tokens{}) << unfinished;
}

TEST(Names, FrequentOnesAreEntriesAndTheOthersComeOnDemand) {
  const TempDir dir;
  std::string text;
  for (int i = 0; i < 12; ++i) {
    for (const char* land : {"Mexico", "Spain", "France"})
      text += fmt::format("We signed a treaty with {0} today. The ships of {0} came home.\n", land);
    for (const char* man : {"Lincoln", "Jackson"})
      text += fmt::format("Then {0} said that he agreed. My friend {0} wrote a letter.\n", man);
  }
  const std::string file = dir.write("text.txt", text).string();
  build_thesaurus({file}, dir / "usual", {.method = "pds"});
  build_thesaurus({file}, dir / "nouns", {.method = "pds", .pos = {"NOUN"}});
  for (const bool is_entry : {true, false}) {
    const WordList list =
        Thesaurus(dir / (is_entry ? "usual" : "nouns")).similar("Mexico", 2).at(0);
    EXPECT_EQ(list.sampled.has_value(), !is_entry);
    EXPECT_EQ(list.word.frequency, 24);
    EXPECT_EQ((std::set{list.entries.at(0).word.token(), list.entries.at(1).word.token()}),
              (std::set<std::string>{"france/PROPN", "spain/PROPN"}));
  }
}

}  // namespace
}  // namespace pds::test
