// Senses, and comparisons between parts of a corpus.

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/thesaurus/planted.hpp"
#include "thesaurus/queries/uses/plain_uses.hpp"

namespace pds::test {
namespace {

using planted::kFarm, planted::kMoney, planted::kMusic, planted::kRiver;

/// How much of two parts' uses falls into the same senses.
double overlap_of(const PartOfUse& a, const PartOfUse& b) {
  return std::inner_product(a.shares.begin(), a.shares.end(), b.shares.begin(), 0.0, std::plus(),
                            [](double x, double y) { return std::min(x, y); });
}

TEST(PlantedSenses, PartAWordOfTwoTopicsAndNoOther) {
  const TempDir dir;
  const Thesaurus thesaurus(planted::build(dir));
  const std::vector<Sense> senses = thesaurus.senses("banks", 4).senses;
  ASSERT_EQ(senses.size(), 2);
  EXPECT_DOUBLE_EQ(senses[0].share + senses[1].share, 1);
  EXPECT_GE(senses[0].share, senses[1].share);
  EXPECT_NE(kRiver.has(senses[0].examples.at(0)), kRiver.has(senses[1].examples.at(0)));
  EXPECT_EQ(senses[0].occurrences + senses[1].occurrences,
            thesaurus.concordance("bank", SIZE_MAX).lines.size());
  for (const Sense& sense : senses) {
    const planted::Topic& own = kRiver.has(sense.examples.at(0)) ? kRiver : kMoney;
    const planted::Topic& other = &own == &kRiver ? kMoney : kRiver;
    const auto lines = thesaurus.sense_concordance("bank", sense.number, SIZE_MAX).lines;
    EXPECT_EQ(lines.size(), sense.occurrences);
    for (const ConcordanceLine& line : lines) EXPECT_TRUE(own.has(line)) << line.left << line.right;
    ASSERT_EQ(sense.neighbors.size(), 4);
    for (const ScoredWord& one : sense.neighbors)
      EXPECT_TRUE(own.has(one.word.lemma)) << one.word.lemma;
    EXPECT_FALSE(sense.words.empty());
    for (const std::string& word : sense.words) EXPECT_FALSE(other.has(word)) << word;
  }
  for (const char* word : {"river", "boat", "loan", "stock market", "guitar", "barn"})
    EXPECT_EQ(thesaurus.senses(word).senses.size(), 1) << word;
}

TEST(PlantedChange, RanksSwappedWordsFirstAndNotOneThatOnlyGrew) {
  const TempDir dir;
  const auto changes = Thesaurus(planted::build(dir))
                           .compare({.a = {"old"}, .b = {"new"}, .top = SIZE_MAX, .all = true});
  ASSERT_GT(changes.size(), 30);
  EXPECT_EQ((std::set{changes[0].word.lemma, changes[1].word.lemma}),
            (std::set<std::string>{"violin", "tractor"}));
  EXPECT_LT(std::max(changes[0].q, changes[1].q), 0.05);
  const auto of = [&](std::string_view lemma) {
    return std::ranges::find(changes, lemma, [](const Change& one) { return one.word.lemma; });
  };
  EXPECT_NE(of("stock market"), changes.end());
  const auto piano = of("piano");
  ASSERT_NE(piano, changes.end());
  EXPECT_GT(piano->frequency_b, 2 * piano->frequency_a);
  EXPECT_EQ(piano->frequency_a + piano->frequency_b, piano->word.frequency);
  EXPECT_LT(piano->change, changes[1].change / 4);
}

TEST(PlantedChange, ListsOnlyWhatStandsOutWithItsReasons) {
  const TempDir dir;
  const Thesaurus thesaurus(planted::build(dir));
  const auto changes = thesaurus.compare({.a = {"old"}, .b = {"new"}});
  ASSERT_GE(changes.size(), 2);
  EXPECT_LT(changes.size(), 8);
  const Change& violin = changes[changes[0].word.lemma == "violin" ? 0 : 1];
  EXPECT_EQ(violin.measure, "use");
  EXPECT_GT(violin.change, 5 * violin.typical.value());
  EXPECT_FALSE(violin.lost.empty() || violin.gained.empty());
  for (const Word& word : violin.lost) EXPECT_FALSE(kFarm.has(word.lemma)) << word.lemma;
  for (const Word& word : violin.gained) EXPECT_FALSE(kMusic.has(word.lemma)) << word.lemma;
  for (const PartOfUse& part : thesaurus.compare_word("boat", {.a = {"old"}, .b = {"new"}}).parts) {
    EXPECT_TRUE(part.neighbors.empty());
    EXPECT_TRUE(part.change.value().lost.empty() && part.change->gained.empty());
  }
}

/// Two long texts. The second has `more` after each sentence of music.
Thesaurus two_books(const TempDir& dir, std::string_view more) {
  Random random(3);
  for (const bool is_late : {false, true}) {
    std::string text;
    for (int i = 0; i < 1500; ++i) {
      const std::string sentence = planted::sentence(random, is_late);
      text += (i % 100 == 0 ? "Chapter the next.\n\n" : "") + sentence + '\n';
      if (is_late && sentence.find("guitar") != std::string::npos) text += more;
    }
    dir.write(is_late ? "late.txt" : "early.txt", text);
  }
  build_thesaurus({(dir / "early.txt").string(), (dir / "late.txt").string()}, dir / "thesaurus",
                  {.corpus = {.min_count = 5}, .method = "pds", .pos = {"NOUN"}});
  return Thesaurus(dir / "thesaurus");
}

TEST(Examples, ShowASentenceOnceThoughItHasTheWordTwice) {
  const TempDir dir;
  const Thesaurus thesaurus = two_books(dir, "The old guitar sang of a drum, a drum of gold.\n\n");
  EXPECT_EQ(thesaurus.senses("drum").senses.at(0).examples.size(), 1);
}

TEST(PlantedChange, IsFoundBetweenTwoBooksInPassagesButNotInNamesOrHyphenatedWords) {
  const TempDir dir;
  const Thesaurus thesaurus =
      two_books(dir, "The guitar sang of the River and its melody by a half-boat piano.\n\n");
  CompareOptions options{.a = {"early.txt"}, .b = {"late.txt"}};
  EXPECT_TRUE(thesaurus.compare(options).empty());
  for (const char* divide : {"500", "chapter"}) {
    options.divide = divide;
    std::set<std::string> listed;
    for (const Change& one : thesaurus.compare(options)) listed.insert(one.word.lemma);
    EXPECT_TRUE(listed.contains("violin") && listed.contains("tractor")) << divide;
    EXPECT_FALSE(listed.contains("river") || listed.contains("boat")) << divide;
  }
  for (const char* wrong : {"5", "violin"}) {
    options.divide = wrong;
    EXPECT_THROW(thesaurus.compare(options), UsageError) << wrong;
  }
}

TEST(Spellings, KeepAWordOutOfTheRankingIfOnlyOnePartHasItsHyphen) {
  const TempDir dir;
  std::vector<std::string> books;
  for (const char* form : {"co-ordinated", "coordinated"}) {
    std::string text;
    for (int line = 0; line < 400; ++line)
      text += fmt::format("The {} men {} the plan and signed it.\n\n", line, form);
    books.push_back(dir.write(fmt::format("{}.txt", form), text));
  }
  build_thesaurus(books, dir / "thesaurus", {.method = "pds"});
  const Thesaurus thesaurus(dir / "thesaurus");
  EXPECT_EQ(thesaurus.readings("coordinate").at(0).frequency, 800);
  CompareOptions options{.a = {"co-ordinated.txt"}, .b = {"coordinated.txt"}};
  options.all = true;
  std::set<std::string> ranked;
  for (const Change& one : thesaurus.compare(options)) ranked.insert(one.word.lemma);
  EXPECT_TRUE(ranked.contains("sign"));
  EXPECT_FALSE(ranked.contains("coordinate"));
}

TEST(Spellings, AreAlikeAcrossHyphensAndSmallChanges) {
  for (const auto& [a, b] : {std::pair("co-operation", "cooperation"),
                             {"labour", "labor"},
                             {"centre", "center"},
                             {"cease_fire", "ceasefire"}})
    EXPECT_TRUE(are_spelt_alike(a, b)) << a;
  EXPECT_FALSE(are_spelt_alike("war", "way") || are_spelt_alike("nation", "nature"));
}

TEST(PlantedChange, LabelsASenseByWordsThatEachPartHas) {
  const TempDir dir;
  const Thesaurus thesaurus(planted::build(dir));
  // The tractor has taken the violin's place, and with it a word of the later texts alone.
  const WordComparison found =
      thesaurus.compare_word("guitar", {.a = {"year<1925"}, .b = {"year>=1925"}});
  ASSERT_EQ(found.senses.senses.size(), 1);
  const std::vector<std::string>& words = found.senses.senses[0].words;
  EXPECT_FALSE(words.empty());
  EXPECT_EQ(std::ranges::count(words, "violin") + std::ranges::count(words, "tractor"), 0);
  for (const PartOfUse& part : found.parts) {
    std::string text;
    for (const ConcordanceLine& line :
         thesaurus.concordance({.word = "guitar", .top = SIZE_MAX, .where = part.where}).lines)
      text += line.left + line.right;
    ASSERT_FALSE(part.sense_words.at(0).empty());
    for (const std::string& word : part.sense_words[0])
      EXPECT_TRUE(contains(text, word.substr(0, word.size() - 1)));  // It may be inflected.
  }
}

TEST(PlantedChange, ShowsWhatOneWordGainedAndLost) {
  const TempDir dir;
  const Thesaurus thesaurus(planted::build(dir));
  const auto parts =
      thesaurus.compare_word("violins", {.a = {"year<1925"}, .b = {"year>=1925"}, .top = 3}).parts;
  ASSERT_EQ(parts.size(), 2);
  EXPECT_LT(parts[1].change.value().q, 0.01);
  EXPECT_LT(overlap_of(parts[0], parts[1]), 0.1);
  for (const PartOfUse& part : parts) {
    const planted::Topic& topic = &part == parts.data() ? kMusic : kFarm;
    EXPECT_NEAR(std::reduce(part.shares.begin(), part.shares.end()), 1, 1e-9);
    EXPECT_GE(std::ranges::count_if(part.neighbors,
                                    [&](const Word& word) { return topic.has(word.lemma); }),
              2);
    EXPECT_EQ(part.examples.size(), 3);
    for (const ConcordanceLine& line : part.examples) EXPECT_TRUE(topic.has(line));
  }

  const auto years = thesaurus.follow("violin", "year").parts;
  ASSERT_EQ(years.size(), 12);
  EXPECT_EQ(years[0].name, "1901–1904");
  std::uint64_t frequency = 0;
  for (const PartOfUse& part : years) frequency += part.frequency;
  EXPECT_EQ(frequency, parts[0].frequency + parts[1].frequency);
  EXPECT_LT(overlap_of(years[5], years[6]), 0.2);
  EXPECT_GT(overlap_of(years[6], years[7]), 0.8);
}

TEST(PlantedChange, FollowsAWordInChosenStepsWhoseConditionsGiveTheirLines) {
  const TempDir dir;
  const Thesaurus thesaurus(planted::build(dir));
  const WordComparison found =
      thesaurus.follow({.word = "violin", .by = "year", .step = 10, .values = {"1905", "1940"}});
  EXPECT_EQ(found.step, 10);
  ASSERT_EQ(found.parts.size(), 2);
  EXPECT_EQ(found.parts[1].name, "1940–1949");
  EXPECT_EQ(found.parts[1].from, 1940);
  EXPECT_EQ(found.parts[1].to, 1950);
  for (const PartOfUse& part : found.parts)
    EXPECT_EQ(thesaurus.concordance({.word = "violin", .where = part.where}).total, part.frequency);
}

// Where nothing differs, one comparison in 20 may flag a word at q < 0.05. At that rate, more than
// 3 of 20 do so once in 60 times.
TEST(RandomHalves, FlagAWordNoMoreOftenThanQAllows) {
  constexpr int kTrials = 20;
  const TempDir dir;
  Random random(2);
  std::string records;
  for (int document = 0; document < 30; ++document) {
    std::string text;
    for (int i = 0; i < 15; ++i) text += planted::sentence(random, false);
    std::ranges::replace(text, '\n', ' ');
    for (int trial = 0; trial < kTrials; ++trial)
      records +=
          fmt::format(R"({}"t{}": "{}", )", trial == 0 ? "{" : "", trial, "ab"[random.below(2)]);
    records += R"("text": ")" + text + "\"}\n";
  }
  build_thesaurus({dir.write("text.jsonl", records).string()}, dir / "thesaurus",
                  {.corpus = {.min_count = 5}, .method = "pds", .pos = {"NOUN"}});
  const Thesaurus thesaurus(dir / "thesaurus");
  int flagged = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const auto changes = thesaurus.compare({.a = {fmt::format("t{}=a", trial)},
                                            .b = {fmt::format("t{}=b", trial)},
                                            .top = SIZE_MAX,
                                            .all = true});
    ASSERT_GT(changes.size(), 20);
    flagged += std::ranges::min(changes, {}, &Change::q).q < 0.05 ? 1 : 0;
  }
  EXPECT_LE(flagged, 3);
}

TEST(PlantedSenses, AndChangesAreTheSameOnAnyNumberOfThreads) {
  const auto answers_on = [](int threads) {
    const TempDir dir;
    const Thesaurus thesaurus(planted::build(dir, {.method = "pds"}, threads),
                              {.threads = threads});
    std::string text;
    for (const Sense& sense : thesaurus.senses("bank").senses) {
      text += fmt::format("{} {}\n", sense.share, sense.examples.at(0).left);
      for (const auto& [word, score] : sense.neighbors)
        text += fmt::format("{} {}\n", word.lemma, score);
    }
    for (const Change& one :
         thesaurus.compare({.a = {"old"}, .b = {"new"}, .top = SIZE_MAX, .all = true}))
      text += fmt::format("{} {} {}\n", one.word.lemma, one.change, one.q);
    return text;
  };
  EXPECT_EQ(answers_on(1), answers_on(3));
}

TEST(Substitutes, HaveTheSameScoresAndOrderWhateverTheirNumber) {
  const TempDir dir;
  std::string text;
  for (const auto& line : random_sentences(1, {.words = 900, .sentences = 2500}))
    text += line + '\n';
  build_thesaurus({dir.write("text.txt", text).string()}, dir / "thesaurus",
                  {.corpus = {.format = InputFormat::kTokens, .min_count = 1},
                   .method = "pds",
                   .window = 1,
                   .set = {"contexts=20"},
                   .pos = {"VERB"},
                   .neighbors = 5});
  const Thesaurus thesaurus(dir / "thesaurus");
  ASSERT_GT(thesaurus.size(), 150);
  const auto all = thesaurus.substitute("w0/NOUN [w1/VERB] w2/ADJ", 1000).entries;
  EXPECT_NEAR(all.size(), 100, 5);
  double sum = 0;
  for (const ScoredWord& entry : all) sum += entry.score;
  EXPECT_NEAR(sum, 1, 1e-9);
  for (const std::size_t top : {1, 10, 120}) {
    const auto some = thesaurus.substitute("w0/NOUN [w1/VERB] w2/ADJ", top).entries;
    ASSERT_EQ(some.size(), std::min(top, all.size()));
    for (std::size_t i = 0; i < some.size(); ++i) {
      EXPECT_EQ(some[i].word.lemma, all[i].word.lemma);
      EXPECT_EQ(some[i].score, all[i].score);
    }
  }
}

}  // namespace
}  // namespace pds::test
