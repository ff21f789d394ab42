// Opposites, confidence, the synonyms file and its review sheet.

#include <algorithm>
#include <map>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/terms/terms.hpp"
#include "methods/pds_plus.hpp"
#include "methods/registry.hpp"
#include "similarity/relations/relations.hpp"
#include "tests/support/support.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::test {
namespace {

using Lemmas = std::pair<std::string, std::string>;
using LemmaPairs = std::set<Lemmas>;

/// Each sentence keeps to one topic.
std::string text_of_topics(std::uint64_t seed) {
  const std::pair<const char*, const char*> topics[] = {
      {"river stream boat willow meadow bridge", "cross flood reach follow"},
      {"loan deposit lender investor budget market", "increase decrease finance abandon"},
      {"erythrocyte t-cell lymphocyte cell blood tumor", "absorb attack activate infect"},
      {"violin piano guitar singer melody concert", "play accompany echo inspire"}};
  const char* const frames[] = {"the/DET {0} {3} the/DET {1} near/ADP the/DET {2}\n",
                                "then/ADV a/DET {0} {3} this/DET {1} with/ADP the/DET {2}\n",
                                "every/DET {0} of/ADP a/DET {1} {3} another/DET {2}\n"};
  Random random(seed);
  const auto draw = [&](const char* list, const char* tag) {
    const auto words = split_words(list);
    return fmt::format("{}/{}", words[random.below(words.size())], tag);
  };
  std::string text;
  for (int sentence = 0; sentence < 400; ++sentence) {
    const auto [nouns, verbs] = topics[random.below(std::size(topics))];
    const std::array words{draw(nouns, "NOUN"), draw(nouns, "NOUN"), draw(nouns, "NOUN"),
                           draw(verbs, "VERB")};
    text += fmt::format(fmt::runtime(frames[sentence % 3]), words[0], words[1], words[2], words[3]);
  }
  return text;
}

LemmaPairs both_ways(const LemmaPairs& pairs) {
  LemmaPairs all = pairs;
  for (const auto& [a, b] : pairs) all.emplace(b, a);
  return all;
}

LemmaPairs without(LemmaPairs pairs, const Lemmas& pair) {
  for (const Lemmas& one : both_ways({pair})) EXPECT_EQ(pairs.erase(one), 1);
  return pairs;
}

class Synonyms : public ::testing::Test, public Observer {
 protected:
  Thesaurus build(BuildOptions options = {}, std::uint64_t seed = 1) {
    options.corpus.format = InputFormat::kTokens;
    options.corpus.min_count = 1;
    options.terms = "none";
    options.set.insert(options.set.begin(), "cbow.weight=0");
    const auto folder = dir / fmt::format("thesaurus {}", ++built);
    build_thesaurus({dir.write("text", text_of_topics(seed))}, folder, options, {.observer = this});
    return Thesaurus(folder, {.observer = this});
  }
  void warning(std::string_view message) override { warnings.append(message).push_back('\n'); }

  static std::map<Lemmas, ScoredWord> listed(const Thesaurus& thesaurus) {
    std::map<Lemmas, ScoredWord> pairs;
    for (const Word& word : thesaurus.words()) {
      const auto lists = thesaurus.similar(word.token(), thesaurus.facts().neighbors);
      for (const ScoredWord& entry : lists.at(0).entries)
        pairs[{word.lemma, entry.word.lemma}] = entry;
    }
    return pairs;
  }
  LemmaPairs above(double least) const {
    LemmaPairs pairs;
    for (const auto& [pair, entry] : listed(thesaurus)) {
      if (entry.confidence >= least) pairs.emplace(phrase_key(pair.first), phrase_key(pair.second));
    }
    return both_ways(pairs);
  }
  /// Whatever the network makes of this text, some pairs reach this and some do not.
  double middling() const {
    std::vector<double> all;
    for (const auto& [pair, entry] : listed(thesaurus)) all.push_back(entry.confidence.value());
    std::ranges::sort(all, std::greater());
    EXPECT_GT(all.at(20), all.back());
    return all.at(20);
  }

  std::string exported(const Thesaurus& from, std::string_view format, double least,
                       const std::string& sheet = "") const {
    std::string text;
    from.export_synonyms([&](std::string_view piece) { text += piece; }, format,
                         {least, sheet.empty() ? "" : dir.write("r.csv", sheet)});
    return text;
  }
  /// Each rule's word, with each other that it gives.
  LemmaPairs solr(const Thesaurus& from, double least, const std::string& sheet = "") const {
    const std::string text = exported(from, "solr", least, sheet);
    LemmaPairs pairs;
    for (const std::string_view rule : split(trim(text), '\n')) {
      if (rule.starts_with('#')) continue;
      const std::string_view word = rule.substr(0, rule.find(" => "));
      const auto given = split(rule.substr(word.size() + 4), ',');
      EXPECT_EQ(given[0], word);
      for (const std::string_view other : std::span(given).subspan(1))
        pairs.emplace(word, trim(other));
    }
    return pairs;
  }
  /// The decision of each row, by its two words in alphabetical order.
  std::map<Lemmas, std::string> review(const Thesaurus& from, double least,
                                       const std::string& sheet = "") const {
    const std::string text = exported(from, "review", least, sheet);
    const auto rows = split(trim(text), '\n');
    std::map<Lemmas, std::string> decisions;
    for (const std::string_view row : std::span(rows).subspan(1)) {
      const auto cells = split(row, ',');
      decisions[Lemmas(std::minmax(cells[1], cells[2]))] = cells[0];
    }
    return decisions;
  }

  TempDir dir;
  int built = 0;
  std::string warnings;
  const Thesaurus thesaurus = build();
};

TEST_F(Synonyms, APairHasOneVerdictInBothListsAndInShorterOnes) {
  const auto pairs = listed(thesaurus);
  EXPECT_EQ(pairs.at({"increase", "decrease"}).relation, "opposite");
  EXPECT_EQ(pairs.at({"increase", "decrease"}).confidence, 0);
  EXPECT_EQ(pairs.at({"river", "stream"}).relation, "similar");
  for (const auto& [pair, entry] : pairs) {
    EXPECT_TRUE(entry.confidence >= 0 && entry.confidence <= 1);
    EXPECT_EQ(pairs.at({pair.second, pair.first}).confidence, entry.confidence);
    EXPECT_EQ(pairs.at({pair.second, pair.first}).relation, entry.relation);
  }
  const auto shorter = listed(build({.neighbors = 2}));
  EXPECT_EQ(shorter.size(), 2 * 40);
  for (const auto& [pair, entry] : shorter) EXPECT_EQ(entry.confidence, pairs.at(pair).confidence);
}

TEST_F(Synonyms, TheFileHasJustTheConfidentPairsWithNoOppositesOrChains) {
  for (const double least : {middling(), 0.001}) EXPECT_EQ(solr(thesaurus, least), above(least));
  EXPECT_FALSE(solr(thesaurus, 0.001).contains({"increase", "decrease"}));
  EXPECT_THROW(solr(thesaurus, 40), UsageError);
}

TEST_F(Synonyms, TheSheetHasThePairsOfHalfTheConfidenceWithAnExample) {
  LemmaPairs rows;
  for (const auto& [pair, decision] : review(thesaurus, middling()))
    rows.emplace(phrase_key(pair.first), phrase_key(pair.second));
  EXPECT_EQ(both_ways(rows), above(middling() / 2));
  const SynonymCandidate first = thesaurus.synonym_candidates(middling(), 1).at(0);
  EXPECT_TRUE(contains(first.example, '[' + first.word.lemma));
}

TEST_F(Synonyms, ObeyASheetAsASpreadsheetSavesItAfterARebuildToo) {
  const Thesaurus rebuilt = build({}, 2);
  const std::string sheet =
      "\uFEFFChecked in May\r\n\r\ndecision;word;synonym;pos\r\nNo;stream;river;NOUN\r\n"
      ";piano;guitar;NOUN\r\nYES;Violin;fiddle;\r\nno;lymphocyte;T cell;NOUN\r\n";
  for (const Thesaurus* from : {&thesaurus, &rebuilt}) {
    // A decision holds for either spelling of a term.
    LemmaPairs expected =
        without(without(solr(*from, 0.001), {"river", "stream"}), {"lymphocyte", "t cell"});
    expected.merge(both_ways({{"violin", "fiddle"}}));
    EXPECT_EQ(solr(*from, 0.001, sheet), expected);
    auto marked = review(*from, 0.001, sheet);
    std::erase_if(marked, [](const auto& row) { return row.second.empty(); });
    EXPECT_EQ(marked, (std::map<Lemmas, std::string>{{{"river", "stream"}, "no"},
                                                     {{"fiddle", "violin"}, "yes"},
                                                     {{"lymphocyte", "t-cell"}, "no"}}));
  }
}

TEST_F(Synonyms, SayWhatIsWrongWithASheet) {
  const std::string header = "decision,word,synonym,note\n";
  solr(thesaurus, 0.4, header + ",river,stream,no\n");
  EXPECT_TRUE(contains(warnings, "no row is marked"));
  solr(thesaurus, 0.4, header + "no,rivers,T cell\nyes,car,auto\n");
  EXPECT_TRUE(contains(warnings, "check the spelling of rivers\n"));
  const std::pair<std::string, const char*> faults[] = {
      {header + "yes,a,b\nmaybe,a,c\n", "r.csv:3: 'maybe' is no decision; write yes or no"},
      {header + "yes,a,b\nno,B,a\n", "r.csv:3: line 2 decides the other way"},
      {header + "yes,a,\n", "r.csv:2: a decision needs a word and another"},
      {"yes,a,b\n", "r.csv:1: no row at the top names the columns"}};
  for (const auto& fault : faults)
    EXPECT_TRUE(contains(error_of([&] { solr(thesaurus, 0.4, fault.first); }), fault.second));
}

TEST_F(Synonyms, NoConfidenceIsGivenForSettingsThatItWasNotFittedTo) {
  EXPECT_FALSE(contains(warnings, "confidence"));
  const char* const reason = "and not to ifv.weight=100 hubness=0; build it again without those";
  const Thesaurus unfitted = build({.set = {"ifv.weight=100", "hubness=0"}});
  EXPECT_TRUE(contains(warnings, reason));
  // An index in which a release stored confidences for those settings.
  const Thesaurus stored(source_path("tests/faults/unfitted-confidence"));
  for (const Thesaurus* from : {&unfitted, &stored}) {
    const auto pairs = listed(*from);
    ASSERT_FALSE(pairs.empty());
    for (const auto& [pair, entry] : pairs) EXPECT_FALSE(entry.confidence);
    for (const char* format : {"solr", "review"})
      EXPECT_TRUE(contains(error_of([&] { exported(*from, format, 0.4); }), reason));
  }
}

TEST_F(Synonyms, NoConfidenceIsGivenInALanguageWhoseCuesAreUnknown) {
  BuildOptions options;
  options.corpus.language = "es";
  EXPECT_TRUE(listed(build(options)).begin()->second.confidence);
  options.corpus.language = "pl";
  const Thesaurus polish = build(options);
  const char* const reason = "holds only for the built-in languages, and in 'pl'";
  EXPECT_TRUE(contains(warnings, reason));
  EXPECT_FALSE(listed(polish).begin()->second.confidence);
  EXPECT_TRUE(contains(error_of([&] { exported(polish, "solr", 0.4); }), reason));
}

TEST(Confidence, NeedsTagsOutsideEnglish) {
  Vocabulary plain;
  plain.add("alto", 1);
  EXPECT_TRUE(contains(why_not_judged(language_of("es"), plain), "has plain words"));
  EXPECT_EQ(why_not_judged(language_of("en"), plain), "");
}

TEST(Confidence, IsGivenForTheDefaultsAtAnySizeAndForNoOtherWeight) {
  const auto reason = [](std::uint64_t tokens, const std::string& assignment) {
    const SettingsReader given({Setting::parse(assignment)});
    return why_no_confidence("pds-plus", make_method("pds-plus", given, tokens).settings, tokens);
  };
  for (const std::uint64_t tokens : {1'000U, 1'000'000U, 7'000'000U, 1'000'000'000U}) {
    for (const char* harmless :
         {"seed=7", "window=4", "shared.weight=2.0", "cbow.passes=3", "cbow.weight=0"})
      EXPECT_EQ(reason(tokens, harmless), "") << harmless;
    for (const char* other :
         {"window=2", "contexts=5", "temperature=9", "exclude_observed=true", "model=count-ratio",
          "lm.prune=none", "ifv.knee=0", "ifv.window=3", "cbow.weight=9", "spelling.weight=0",
          "coordination.weight=9", "topic.weight=99", "hubness=3", "hubness.weight=2",
          "shared.weight=0", "shared.neighbors=5", "min_support=9"})
      EXPECT_TRUE(contains(reason(tokens, other), other));
  }
}

TEST(Confidence, IsGivenWithAnyPretrainedModelAtItsDefaults) {
  SettingList settings = {{"pretrained", "some/model"},       {"pretrained.name", "some/model"},
                          {"pretrained.model", "pretrained"}, {"pretrained.revision", "12040a"},
                          {"pretrained.precision", "float"},  {"pretrained.contexts", "16"},
                          {"pretrained.temperature", "2"},    {"outside.weight", "0.7"}};
  EXPECT_EQ(why_no_confidence("pds-plus", settings, 100'000'000), "");
  settings.emplace_back("pretrained.window", "2");
  EXPECT_TRUE(
      contains(why_no_confidence("pds-plus", settings, 100'000'000), "pretrained.window=2;"));
}

}  // namespace
}  // namespace pds::test
