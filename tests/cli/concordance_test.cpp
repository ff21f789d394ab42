#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class ConcordanceCommand : public ::testing::Test {
 protected:
  void build(std::vector<std::string> options = {}) {
    std::string text;
    for (int year = 1990; year < 1994; ++year) {
      // Enough other text that the documents lie on different pages of the corpus.
      std::string filler;
      for (int i = 0; i < 900; ++i) filler += "It rains. ";
      text += fmt::format(
          R"({{"year": {}, "kind": "=x", "text": "{}The café's owners bought a bank. We sold {}"}})"
          "\n",
          year, filler, year == 1992 ? "two herons in 東京 and buy it." : "a bank.");
    }
    options.insert(options.begin(),
                   {"build", dir.write("news.jsonl", text), "-o", dir / "t", "--min-count=2"});
    const ProgramResult built = run_pds(options);
    ASSERT_EQ(built.status, 0) << built.err;
  }
  ProgramResult ask(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"concordance", dir / "t"});
    return run_pds(arguments);
  }
  std::string row(std::string_view words, int line) const {
    return fmt::format("{}\t{}\t{}\t{}\t'=x\t", words, (dir / "news.jsonl").string(), line,
                       1989 + line);
  }

  TempDir dir;
};

TEST_F(ConcordanceCommand, GivesEveryInflectionAsWrittenWithItsFieldsForAnyMethod) {
  build({"--method=cfv"});
  const ProgramResult all = ask({"Buys", "--format=tsv"});
  EXPECT_TRUE(all.out.starts_with("left\tword\tright\tfile\tline\tyear\tkind\t")) << all.out;
  EXPECT_EQ(std::ranges::count(all.out, '\n'), 6);
  EXPECT_TRUE(contains(all.out, row("The café's owners\tbought\ta bank.", 2)));
  EXPECT_TRUE(contains(all.out, row("We sold two herons in 東京 and\tbuy\tit.", 3)));
  EXPECT_EQ(all.err, "");
  EXPECT_TRUE(contains(ask({"buy", "--top=4"}).err, "more lines than --top 4"));
  EXPECT_TRUE(
      contains(ask({"the", "--format=tsv"}).out, row("\tThe\tcafé's owners bought a bank.", 4)));
  EXPECT_TRUE(contains(ask({"heron", "--format=tsv"}).out,
                       row("We sold two\therons\tin 東京 and buy it.", 3)));
  EXPECT_TRUE(contains(ask({"bnak"}).err, "near spellings: bank"));
}

TEST_F(ConcordanceCommand, FindsTheRareReadingsOfACommonWord) {
  const auto text = dir.write(
      "text", "We love dogs. They love cats. We walk. They walk. Their love was a secret.");
  ASSERT_EQ(run_pds({"build", text, "-o", dir / "t", "--method=cfv"}).status, 0);
  const std::string out = ask({"love", "--format=tsv"}).out;
  EXPECT_EQ(std::ranges::count(out, '\n'), 4);
  EXPECT_TRUE(contains(out, "Their\tlove\twas a secret."));
}

TEST_F(ConcordanceCommand, FindsWhatIsTypedAsItIsWritten) {
  const auto text = source_path("tests/faults/hyphenated-query.txt");
  ASSERT_EQ(run_pds({"build", text, "-o", dir / "t", "--min-count=2", "--method=cfv"}).status, 0);
  for (const std::string line :
       {"The clinic treated\tCOVID-19\tin March.", "We\tdon't\tknow why the clinic closed.",
        "The clinic served\tmen and women\t."}) {
    const std::string out = ask({std::string(split(line, '\t')[1]), "--format=tsv"}).out;
    EXPECT_EQ(std::ranges::count(out, '\n'), 2);
    EXPECT_TRUE(contains(out, '\n' + line + '\t'));
  }
}

TEST_F(ConcordanceCommand, GivesTsvWithOneLineARow) {
  const auto text = dir.write(
      "a.jsonl",
      R"({"title": "Two\tcells\nor rows", "text": "We\tsaw the\nold cat. We saw a dog."})");
  ASSERT_EQ(run_pds({"build", text, "-o", dir / "t", "--min-count=1", "--method=cfv"}).status, 0);
  const std::string out = ask({"cat", "--format=tsv"}).out;
  EXPECT_EQ(std::ranges::count(out, '\n'), 2);
  EXPECT_TRUE(contains(out, "\nWe saw the old\tcat\t.\t"));
  EXPECT_TRUE(contains(out, "\tTwo cells or rows\t"));
}

TEST_F(ConcordanceCommand, KeepsToTheDocumentsAskedFor) {
  build({"--method=cfv"});
  for (int year = 1990; year < 1994; ++year) {
    const std::string out =
        ask({"rain", "--top=0", "--where", fmt::format("year>={}", year), "--where=year!=1993"})
            .out;
    EXPECT_EQ(std::ranges::count(out, '\n'), year == 1993 ? 0 : 1 + 900 * (1993 - year));
  }
  EXPECT_TRUE(contains(ask({"bank", "--where=year=1800"}).err, "1991"));
  EXPECT_TRUE(
      contains(ask({"heron", "--where=year=1990"}).err, "does not occur in those documents"));
}

TEST_F(ConcordanceCommand, AlignsItsTableOnTheWord) {
  build({"--method=cfv"});
  const std::string out = ask({"buy"}).out;
  std::set<std::size_t> columns;
  for (const std::string_view line : split(out, '\n')) {
    const std::size_t word = std::min(line.find("  b"), line.find("  word"));
    if (!line.empty()) columns.insert(display_width(line.substr(0, word)));
  }
  EXPECT_EQ(columns.size(), 1) << out;
}

TEST_F(ConcordanceCommand, GivesLemmasWithoutSourcesAndExplainCitesFields) {
  build({"--method=pds", "--no-sources"});
  EXPECT_TRUE(contains(ask({"sold", "--format=tsv"}).out, row("we\tsell\ta bank .", 2)));
  EXPECT_TRUE(contains(ask({"heron"}).err, "--no-sources"));
  EXPECT_TRUE(
      contains(run_pds({"explain", dir / "t", "buy", "sell"}).out, "(year: 1990; kind: =x"));
  EXPECT_TRUE(contains(run_pds({"explain", dir / "t", "buy", "sell", "--format=tsv"}).out,
                       "\tsentence\tyear\tkind_\t"));
}

}  // namespace
}  // namespace pds::test
