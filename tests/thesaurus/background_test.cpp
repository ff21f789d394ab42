// The swap test in small: words trade places in a corpus, and its background does not know that.

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>

#include "corpus/languages/language.hpp"
#include "similarity/background/background.hpp"
#include "tests/thesaurus/planted.hpp"
#include "thesaurus/store/index.hpp"

namespace pds::test {
namespace {

namespace fs = std::filesystem;

/// The nouns lie on a ring, and those that are near on it have the same words around them.
constexpr int kRing = 160;
constexpr int kNearOnRing = 4;
const std::map<int, int> kSwapped = {{10, 90}, {90, 10}, {50, 130}, {130, 50}};

int used_as(int noun) {
  return kSwapped.contains(noun) ? kSwapped.at(noun) : noun;
}

bool are_near_on_ring(int a, int b) {
  return std::min(std::abs(a - b), kRing - std::abs(a - b)) <= kNearOnRing;
}

/// Each noun has so many `uses`. A word beside it is drawn from the whole ring `noise` times in 10.
std::string ring_text(int uses, std::uint64_t noise, bool swap, std::uint64_t seed) {
  Random random(seed);
  std::string text;
  for (int i = 0; i < uses * kRing; ++i) {
    const int noun = i % kRing;
    const auto beside = [&] {
      const auto offset = random.below(random.below(10) < noise ? kRing : 9);
      return (noun + offset) % kRing / 2;
    };
    text += fmt::format("a{}/ADJ ", beside());
    text += fmt::format("n{}/NOUN v{}/VERB\n", swap ? used_as(noun) : noun, beside());
  }
  return text;
}

class KeptNotes final : public Observer {
 public:
  void note(std::string_view message) override { text.append(message).append("\n"); }
  std::string text;
};

class Backgrounds : public ::testing::Test {
 protected:
  fs::path build(const std::string& name, const std::string& text, const std::string& background,
                 const std::string& language = "", int threads = 1) {
    BuildOptions options{.set = {"cbow.weight=0", "spelling.weight=0", "min_support=3"},
                         .pos = {"NOUN"},
                         .neighbors = 10,
                         .terms = "none",
                         .background = background};
    options.corpus.format = InputFormat::kTokens;
    options.corpus.min_count = 1;
    options.corpus.language = language;
    build_thesaurus({dir.write(name + ".txt", text).string()}, dir / name, options,
                    {.threads = threads, .observer = &notes});
    return dir / name;
  }
  std::string general(const std::string& language = "") {
    return build("general", ring_text(40, 0, false, 1), "none", language).string();
  }

  static std::vector<std::string> nearest(const Thesaurus& thesaurus, const std::string& word) {
    std::vector<std::string> lemmas;
    const WordList list = thesaurus.similar(word + "/NOUN", 5).at(0);
    for (const ScoredWord& entry : list.entries) lemmas.push_back(entry.word.lemma);
    return lemmas;
  }
  static std::vector<int> nearest(const Thesaurus& thesaurus, int noun) {
    std::vector<int> nouns;
    for (const std::string& lemma : nearest(thesaurus, fmt::format("n{}", noun)))
      nouns.push_back(std::stoi(lemma.substr(1)));
    return nouns;
  }

  const TempDir dir;
  KeptNotes notes;
  const std::string small = ring_text(30, 7, true, 2);
};

TEST_F(Backgrounds, HelpOtherWordsAndLeaveSwappedOnesToTheirUse) {
  const Thesaurus alone(build("alone", small, "none"));
  const Thesaurus helped(build("helped", small, general()));
  EXPECT_TRUE(contains(notes.text, "background: none"));
  EXPECT_TRUE(contains(notes.text, "background: " + (dir / "general").string()));
  EXPECT_EQ(alone.facts().background, "");
  EXPECT_EQ(helped.facts().background, (dir / "general").string());

  int right_alone = 0;
  int right_helped = 0;
  int swapped_by_use = 0;
  for (int noun = 0; noun < kRing; ++noun) {
    const auto is_right = [&](int other) {
      return are_near_on_ring(used_as(noun), used_as(other));
    };
    right_alone += static_cast<int>(std::ranges::count_if(nearest(alone, noun), is_right));
    for (const int other : nearest(helped, noun)) {
      right_helped += is_right(other) ? 1 : 0;
      swapped_by_use += kSwapped.contains(other) && is_right(other) ? 1 : 0;
      if (!kSwapped.contains(noun) && !kSwapped.contains(other)) continue;
      EXPECT_FALSE(are_near_on_ring(noun, other)) << noun << " lists " << other << " by name";
    }
  }
  EXPECT_GT(right_helped, right_alone + 30);
  EXPECT_GT(swapped_by_use, 0);
  const double usual = helped.similar("n30").at(0).agreement.value();
  for (const auto& [noun, unused] : kSwapped) {
    const std::string name = fmt::format("n{}", noun);
    EXPECT_EQ(nearest(helped, noun), nearest(alone, noun));
    EXPECT_LT(helped.similar(name).at(0).agreement.value() + 0.2, usual);
    EXPECT_EQ(helped.explain(name, fmt::format("n{}", noun + 1)).outside_share, 0);
  }
  EXPECT_FALSE(alone.similar("n30").at(0).agreement);
  EXPECT_FALSE(alone.explain("n30", "n31").outside_share);
}

TEST_F(Backgrounds, AreNotNeededOnceTheThesaurusIsBuiltOnAnyThreadCount) {
  const std::string background = general();
  const fs::path one = build("one", small, background);
  const fs::path three = build("three", small, background, "", 3);
  fs::remove_all(background);
  const Thesaurus thesaurus(one);
  const WordList list = thesaurus.similar("n30").at(0);
  ASSERT_EQ(list.entries.size(), 10);
  const WordList again = Thesaurus(three).similar("n30").at(0);
  EXPECT_EQ(again.agreement, list.agreement);
  for (std::size_t place = 0; place < list.entries.size(); ++place) {
    const ScoredWord& entry = list.entries[place];
    EXPECT_EQ(again.entries.at(place).score, entry.score);
    EXPECT_GE(entry.support.value(), 1);
    // An explanation is worked out afresh, as the score of an unlisted pair is.
    EXPECT_NEAR(thesaurus.explain("n30", entry.word.lemma).pair.score, entry.score, 1e-3);
  }
  const Explanation near = thesaurus.explain("n30", "n31");
  EXPECT_EQ(near.terms.back().first, "background");
  EXPECT_GT(near.outside_share.value(), 0.5);
  EXPECT_LE(near.outside_share.value(), 1);

  const ThesaurusIndex index(one / kIndexName);
  const WordId swapped = index.vocabulary().find("n10/NOUN").value();
  const auto on_ring = [&](WordId word) { return std::stoi(index.word(word).lemma.substr(1)); };
  EXPECT_EQ(index.outside().word(swapped).trust, 0);
  EXPECT_TRUE(are_near_on_ring(on_ring(index.outside().here(swapped).front()), 90));
  EXPECT_TRUE(are_near_on_ring(on_ring(index.outside().elsewhere(swapped).front()), 10));
}

TEST_F(Backgrounds, MustBeAThesaurusOfTheSameLanguageAndWords) {
  const std::string german = general("de");
  EXPECT_TRUE(contains(error_of([&] { build("english", small, german); }),
                       "is in the language 'de', and the corpus in 'en'"));
  EXPECT_TRUE(Thesaurus(build("austrian", small, german, "de-AT")).similar("n30").at(0).agreement);
  EXPECT_TRUE(contains(error_of([&] { build("other", "x/NOUN y/NOUN\n", german, "de"); }),
                       "has none of the corpus's words"));
  EXPECT_TRUE(contains(error_of([&] { build("no", small, dir.path().string()); }),
                       "is no thesaurus; give auto, none, or a folder"));
  EXPECT_TRUE(contains(error_of([&] {
                         build_thesaurus({"text"}, dir / "no",
                                         {.method = "ifv", .background = german});
                       }),
                       "the method ifv has no use for a background"));
  EXPECT_TRUE(contains(error_of([&] {
                         build_thesaurus({"text"}, dir / "no",
                                         {.model = "m", .background = german});
                       }),
                       "not on both"));
}

TEST_F(Backgrounds, GeneralEnglishIsTheDefaultOfTaggedEnglishAlone) {
  const std::string text = "a/DET dog/NOUN bark/VERB\na/DET cat/NOUN bark/VERB\n";
  EXPECT_EQ(Thesaurus(build("english", text, "")).facts().background, "general English");
  EXPECT_TRUE(contains(notes.text, "background: general English"));
  for (const char* choice : {"", "auto"})
    EXPECT_EQ(Thesaurus(build("german", text, choice, "de")).facts().background, "");
  EXPECT_EQ(built_in_background(language_of("en"), corpus_from_sentences({{"a dog"}}).vocabulary()),
            nullptr);
}

TEST_F(Backgrounds, GeneralEnglishGivesWayToASwap) {
  // Each line is a class, whose nouns are all used beside the same words.
  const std::vector<std::vector<std::string>> classes = {
      {"dog", "cat", "horse", "cow", "sheep"},
      {"car", "truck", "bus", "van", "vehicle"},
      {"school", "college", "university", "academy", "classroom"},
      {"price", "cost", "wage", "rate", "fee"},
      {"river", "lake", "creek", "stream", "pond"},
      {"anger", "fear", "joy", "sorrow", "grief"},
      {"shirt", "coat", "jacket", "dress", "hat"},
      {"song", "poem", "novel", "story", "essay"},
      {"wheat", "corn", "rice", "barley", "grain"},
      {"arm", "leg", "hand", "foot", "shoulder"},
      {"king", "queen", "prince", "emperor", "duke"},
      {"day", "week", "month", "year", "decade"}};
  Random random(1);
  std::string text;
  for (std::size_t i = 0; i < 50 * classes.size() * 5; ++i) {
    const std::size_t kind = i % classes.size();
    std::string noun = classes[kind][random.below(5)];
    noun = noun == "school" ? "price" : noun == "price" ? "school" : noun;
    text += fmt::format("a{}x{}/ADJ ", kind, random.below(4));
    text += fmt::format("{}/NOUN v{}x{}/VERB\n", noun, kind, random.below(4));
  }
  const Thesaurus thesaurus(build("swapped", text, "auto"));
  const auto first_four = [&](const std::string& word) {
    const std::vector<std::string> lemmas = nearest(thesaurus, word);
    return std::set(lemmas.begin(),
                    lemmas.begin() + std::min<std::ptrdiff_t>(4, std::ssize(lemmas)));
  };
  EXPECT_EQ(first_four("school"), (std::set<std::string>{"cost", "wage", "rate", "fee"}));
  EXPECT_EQ(first_four("college"),
            (std::set<std::string>{"price", "university", "academy", "classroom"}));
  EXPECT_LT(thesaurus.similar("school").at(0).agreement.value() + 0.2,
            thesaurus.similar("dog").at(0).agreement.value());
}

TEST(GeneralEnglish, IsSmallAndHasWordsTermsAndOpposites) {
  const BuiltInBackground* built_in =
      built_in_background(language_of("en"), corpus_from_sentences({{"dog/NOUN"}}).vocabulary());
  ASSERT_NE(built_in, nullptr);
  EXPECT_LE(built_in->packed().size(), 8'000'000);
  const auto english = built_in->unpack();
  const auto relation = [&](const char* word, const char* other) {
    const auto list = english->nearest(english->vocabulary().find(word).value());
    const auto found = std::ranges::find(list, english->vocabulary().find(other).value(),
                                         &Background::Entry::word);
    return found == list.end() ? std::nullopt : std::optional(found->relation);
  };
  EXPECT_GT(relation("buy/VERB", "purchase/VERB").value().confidence, 0.3);
  EXPECT_TRUE(relation("increase/VERB", "decrease/VERB").value().opposite);
  EXPECT_TRUE(relation("interest_rate/NOUN", "mortgage_rate/NOUN"));
  EXPECT_FALSE(relation("price/NOUN", "school/NOUN"));
}

TEST(Background, MakesNoDifferenceBetweenPartsOfTheCorpus) {
  const auto compared = [](const std::string& background) {
    const TempDir dir;
    const Thesaurus thesaurus(planted::build(
        dir,
        {.set = {"cbow.weight=0", "min_support=0"}, .pos = {"NOUN"}, .background = background}));
    const CompareOptions parts{.a = {"old"}, .b = {"new"}, .all = true};
    std::string changes;
    for (const Change& one : thesaurus.compare(parts))
      changes += fmt::format("{} {} {}\n", one.word.lemma, one.change, one.q);
    const WordComparison violin = thesaurus.compare_word("violin", parts);
    for (const PartOfUse& part : violin.parts) {
      for (const Word& word : part.neighbors) changes += word.lemma + ' ';
    }
    std::string scores;
    for (const Word& word : thesaurus.words())
      scores += fmt::format("{} ", thesaurus.similar(word.token()).at(0).entries.at(0).score);
    return std::pair(changes, scores);
  };
  const auto alone = compared("none");
  const auto helped = compared("auto");
  EXPECT_TRUE(contains(alone.first, "violin"));
  EXPECT_EQ(helped.first, alone.first);
  EXPECT_NE(helped.second, alone.second);
}

}  // namespace
}  // namespace pds::test
