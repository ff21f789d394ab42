// The reader's senses and decisions.

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/thesaurus/planted.hpp"
#include "thesaurus/queries/records.hpp"

namespace pds::test {
namespace {

class EditedBank : public ::testing::Test, private Observer {
 protected:
  /// Each line's text, by the name of its sense.
  using Division = std::map<std::string, std::vector<std::string>>;

  Thesaurus open() { return Thesaurus(dir / "thesaurus", {.observer = this}); }

  std::vector<ConcordanceLine> lines_of(const std::string& name) const {
    for (const Sense& sense : thesaurus.senses("bank").senses) {
      if (sense.name() == name)
        return thesaurus.sense_concordance("bank", sense.number, SIZE_MAX).lines;
    }
    return {};
  }

  Division division() const {
    Division all;
    for (const Sense& sense : thesaurus.senses("bank").senses) {
      for (const ConcordanceLine& line : lines_of(sense.name()))
        all[sense.name()].push_back(marked_sentence(line));
      EXPECT_EQ(all[sense.name()].size(), sense.occurrences) << sense.name();
    }
    return all;
  }

  void name_both() const {
    for (const Sense& sense : thesaurus.senses("bank").senses) {
      thesaurus.edit({.word = "banks",
                      .sense = std::to_string(sense.number),
                      .name = planted::kRiver.has(sense.examples.at(0)) ? "shore" : "lender"});
    }
  }

  void write_senses(std::string_view text) const {
    std::filesystem::create_directory(dir / "thesaurus/edits");
    dir.write("thesaurus/edits/senses.csv", text);
  }

  TempDir dir;
  std::string warnings;
  Thesaurus thesaurus{planted::build(dir), {.observer = this}};

 private:
  void warning(std::string_view message) override { warnings += std::string(message) + '\n'; }
};

TEST_F(EditedBank, NamingMovesNoLineAndSplittingUndoesAMerge) {
  const Division found = division();
  name_both();
  const Division named = division();
  ASSERT_EQ(named.size(), 2);
  for (const auto& [name, lines] : found)
    EXPECT_TRUE(lines == named.at("shore") || lines == named.at("lender")) << name;
  EXPECT_EQ(thesaurus.follow("bank", "half").senses.senses[0].given_name,
            open().senses("bank").senses[0].name());

  thesaurus.edit({.word = "bank", .sense = "shore", .name = "lender"});
  EXPECT_EQ(division().size(), 1);
  thesaurus.edit({.word = "bank", .sense = "lender", .split = true});
  const Division parted = division();
  EXPECT_TRUE(parted.at("lender") == named.at("shore") ||
              parted.at("lender") == named.at("lender"));

  thesaurus.edit({.word = "bank", .reset = true});
  EXPECT_EQ(division(), found);
  EXPECT_EQ(warnings, "");
}

TEST_F(EditedBank, ASenseThatLosesItsWordsIsNoLongerCalledByThem) {
  const Sense found = thesaurus.senses("bank").senses.at(0);
  const std::string& word = found.display_words.at(0);
  thesaurus.edit({.word = "bank",
                  .sense = "mine",
                  .patterns = {fmt::format(R"([lemma="{}"] []{{0,9}} [lemma="bank"])", word),
                               fmt::format(R"([lemma="bank"] []{{0,9}} [lemma="{}"])", word)}});
  const Division after = division();
  EXPECT_EQ(after.size(), 3);
  EXPECT_TRUE(after.contains("mine"));
  EXPECT_FALSE(after.contains(found.name()));
}

TEST_F(EditedBank, SplittingLeavesTheOtherSenseAlone) {
  name_both();
  const Division before = division();
  thesaurus.edit({.word = "bank", .sense = "shore", .split = true});
  const Division after = division();
  EXPECT_EQ(after.at("lender"), before.at("lender"));
  EXPECT_EQ(after.at("shore").size() + after.at("shore (2)").size(), before.at("shore").size());
  thesaurus.edit({.word = "bank", .sense = "shore (2)", .remove = true});
  EXPECT_EQ(division(), before);
}

TEST_F(EditedBank, OtherUsesFollowAHandwrittenFile) {
  write_senses(
      "\ufeffMy senses\r\nWord;Sense;Pattern;Note\r\n\r\n"
      "Banks;shore;flooded the bank | bank flooded;x\r\n"
      "bank;lender;financed the bank | bank financed\r\n");
  const auto shore = lines_of("shore");
  const auto lender = lines_of("lender");
  EXPECT_GT(std::min(shore.size(), lender.size()), 3 * thesaurus.edits().at(0).uses);
  for (const ConcordanceLine& line : shore) EXPECT_TRUE(planted::kRiver.has(line));
  for (const ConcordanceLine& line : lender) EXPECT_TRUE(planted::kMoney.has(line));
  EXPECT_EQ(thesaurus.senses("river").senses.at(0).given_name, "");

  write_senses("word,sense,pattern\nbank,shore,flooded the bank\n");
  EXPECT_GE(lines_of("other").size(), lender.size());
}

TEST_F(EditedBank, SensesFromPatternsAreMergedAndSplitLikeOthers) {
  write_senses(
      "word,sense,pattern\nbank,shore,flooded the bank | bank flooded\n"
      "bank,lender,financed the bank | bank financed\n");
  const Division before = division();
  thesaurus.edit({.word = "bank", .sense = "shore", .name = "lender"});
  EXPECT_EQ(division().size(), 1);
  thesaurus.edit({.word = "bank", .sense = "lender", .split = true});
  EXPECT_EQ(division().at("lender"), before.at("lender"));
  EXPECT_EQ(division().at("lender (2)"), before.at("shore"));
  EXPECT_TRUE(contains(
      error_of([&] { thesaurus.edit({.word = "bank", .sense = "5", .patterns = {"the bank"}}); }),
      "has no sense '5'"));
}

TEST_F(EditedBank, AMovedLineOutlastsARebuildAndALostOneIsNamed) {
  name_both();
  const std::vector<ConcordanceLine> shore = lines_of("shore");
  for (const ConcordanceLine& line : {shore.front(), shore.back()}) {
    thesaurus.edit({.word = "bank",
                    .sense = "lender",
                    .quotes = {marked_sentence(line)},
                    .sources = {fmt::format("{}:{}", line.file, line.line)}});
  }
  const auto is_lender = [&](const ConcordanceLine& line) {
    return std::ranges::count(division().at("lender"), marked_sentence(line)) == 1;
  };
  EXPECT_TRUE(is_lender(shore.front()) && is_lender(shore.back()));

  // Other paths, line numbers and tokens, and a document less.
  std::filesystem::remove(shore.front().file);
  dir.write(shore.back().file, "A preface.\n\n" + read_file(shore.back().file));
  std::filesystem::rename(dir / "text", dir / "moved");
  build_thesaurus({(dir / "moved").string()}, dir / "thesaurus",
                  {.corpus = {.min_count = 2}, .method = "pds"});
  thesaurus = open();
  EXPECT_TRUE(is_lender(shore.back()));
  EXPECT_TRUE(contains(warnings, "senses.csv:4: no use of bank/NOUN fits the quote '" +
                                     marked_sentence(shore.front())));
  EXPECT_TRUE(contains(read_file(dir / "thesaurus/edits/senses.csv"), shore.front().file));
  EXPECT_GT(lines_of("shore").size(), shore.size() / 2);
}

TEST_F(EditedBank, AWrongEditIsRefusedAndAWrongRowNamed) {
  const auto refusal = [&](EditOptions options) {
    options.word = "bank";
    return error_of([&] { thesaurus.edit(options); });
  };
  EXPECT_TRUE(contains(refusal({.sense = "1"}), "give one change"));
  EXPECT_TRUE(contains(refusal({.sense = "7", .name = "x"}), "has no sense '7'"));
  EXPECT_TRUE(contains(refusal({.sense = "x", .patterns = {"violin"}}), "no use of bank/NOUN"));
  EXPECT_TRUE(contains(refusal({.sense = "x", .quotes = {"the bank"}}), "square brackets"));
  EXPECT_TRUE(contains(refusal({.sense = "x", .quotes = {"a zebra [bank]"}}), "fits the quote"));
  EXPECT_FALSE(std::filesystem::exists(dir / "thesaurus/edits/senses.csv"));

  for (const char* row : {"bank,x,,", "bank,,the bank,", "bank,x,[lemma=,", "bank,x,,the bank"}) {
    write_senses(fmt::format("word,sense,pattern,quote\n{}\n", row));
    EXPECT_TRUE(contains(error_of([&] { thesaurus.senses("bank"); }), "senses.csv:2: ")) << row;
  }
  write_senses("word,sense,pattern\nzebra,x,the zebra\n");
  EXPECT_TRUE(thesaurus.edits().empty());
  EXPECT_TRUE(contains(warnings, "senses.csv:2: no effect"));
}

TEST_F(EditedBank, DecisionsHaveOneRowAPairAndABuildMayStartFromThemAlone) {
  thesaurus.decide({.rows = R"([{"decision": "yes", "word": "stock market", "synonym": "bank"}])"});
  thesaurus.decide({.rows = R"([{"decision": "no", "word": "Bank", "synonym": "stock-market"}])"});
  for (const char* rows : {"{}", R"([{"decision": "maybe", "word": "a", "synonym": "b"}])",
                           R"([{"decision": "no", "word": "a"}])", "[[[[1]]]]"})
    EXPECT_THROW(thesaurus.decide({.rows = rows}), UsageError) << rows;

  for (const auto& item : std::filesystem::directory_iterator(dir / "thesaurus")) {
    if (item.is_regular_file()) std::filesystem::remove(item);
  }
  const std::vector<SavedDecision> kept = Thesaurus(planted::build(dir)).decisions();
  ASSERT_EQ(kept.size(), 1);
  EXPECT_FALSE(kept[0].is_accepted);
  EXPECT_EQ(kept[0].word, "stock market");
}

TEST_F(EditedBank, DecisionsOnOneTermKeepItsPartsOfSpeechApart) {
  const auto decide = [&](const char* rows) { return thesaurus.decide({"glossary", rows}); };
  decide(R"([{"decision": "yes", "term": "bank", "pos": "noun"}])");
  EXPECT_EQ(decide(R"([{"decision": "no", "term": "bank", "pos": "VERB"}])").size(), 2);
  EXPECT_THROW(decide(R"([{"decision": "no", "term": "bank", "pos": "nown"}])"), UsageError);
  EXPECT_THROW(decide(R"([{"decision": "yes", "term": "bank", "preferred": "Bank"}])"), UsageError);
  EXPECT_EQ(decide(R"([{"decision": "", "term": "bank", "pos": "NOUN"}])").size(), 1);
}

}  // namespace
}  // namespace pds::test
