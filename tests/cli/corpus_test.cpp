#include "base/error.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

TEST(CorpusCommand, PreparesAPipeAndExportsIt) {
  const TempDir dir;
  const std::string packed = run_command({"gzip"}, "The dogs barked.\n").out;
  const ProgramResult made = run_pds({"corpus", "prepare", "-", "-o", dir / "c"}, packed + packed);
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(made.out, "");
  EXPECT_TRUE(contains(made.err, "8 tokens in 2 sentences"));
  EXPECT_TRUE(contains(made.err, "--min-count 2 (chosen"));
  const std::string line = "the/DET dog/NOUN bark/VERB ./PUNCT\n";
  EXPECT_EQ(run_pds({"corpus", "export", dir / "c"}).out, line + line);
}

TEST(CorpusCommand, ReplacesOnlyACorpusAndOnlyOnSuccess) {
  const TempDir dir;
  const auto text = dir.write("in.txt", "Mine.");
  const auto other = dir.write("other.txt", "caf\xE9");
  for (const auto& output : {text, other, dir.path(), text / "below"}) {
    EXPECT_NE(run_pds({"corpus", "prepare", text, "-o", output}).status, 0) << output;
  }
  EXPECT_EQ(read_file(text), "Mine.");
  EXPECT_EQ(read_file(other), "caf\xE9");
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(run_pds({"corpus", "prepare", text, "-o", dir / "c"}).status, 0);
  }
  const std::string stored = read_file(dir / "c");
  EXPECT_EQ(run_pds({"corpus", "prepare", text, other, "-o", dir / "c"}).status, 1);
  EXPECT_TRUE(read_file(dir / "c") == stored);
}

TEST(CorpusCommand, RefusesWrongCallsAndQueriesAnUnlikelyFormat) {
  const TempDir dir;
  const auto text = dir.write("in.conllu", "1\tA\ta\tDET\n");
  const std::vector<std::string> wrong[] = {{"--min-count", "0"},
                                            {"--input-format", "xlsx"},
                                            {"--where", "year"},
                                            {"--path-pattern", "{year"},
                                            {"--encoding", "klingon"},
                                            {"--no-tagging", "--tagger", "t"},
                                            {"--input-format", "conllu", "--tagger", "t"}};
  for (std::vector<std::string> call : wrong) {
    call.insert(call.begin(), {"corpus", "prepare", text, "-o", dir / "c"});
    EXPECT_EQ(run_pds(call).status, 2) << call[5];
  }
  EXPECT_TRUE(
      contains(run_pds({"corpus", "prepare", text, "--input-format=text", "-o", dir / "c"}).err,
               "--input-format conllu"));
}

TEST(CorpusCommand, ShowsTheFieldsOfACorpusAndOfAnOldThesaurus) {
  const TempDir dir;
  const auto input = dir.write("a.csv", "text,n\nOne two. Three.,10\nFour.,9\nFive.,10\nSix.,3\n");
  ASSERT_EQ(run_pds({"corpus", "prepare", input, "--where", "n>3", "-o", dir / "c"}).status, 0);
  EXPECT_EQ(run_pds({"corpus", "info", dir / "c", "--field=n", "--format=tsv"}).out,
            "field\tvalue\tdocuments\ttokens\nNA\tNA\t3\t9\nn\t9\t1\t2\nn\t10\t2\t7\n");
  const std::string old = run_pds({"corpus", "info", source_path("tests/stored/1/thesaurus")}).out;
  EXPECT_TRUE(old.starts_with("1 document, ")) << old;
  EXPECT_TRUE(contains(old, "small"));
}

TEST(CorpusCommand, AStoredCorpusRefusesSettingsThatItWasNotPreparedWith) {
  const TempDir dir;
  const std::string where = "--where=filename=small";
  ASSERT_EQ(run_pds({"corpus", "prepare", source_path("tests/stored/1/small.txt"), where, "-o",
                     dir / "c"})
                .status,
            0);
  const auto build = [&](const std::string& option) {
    return run_pds({"build", dir / "c", "-o", dir / "t", "--method=ifv", option});
  };
  EXPECT_EQ(build(where).status, 0);
  for (const char* option : {"--where=a=1", "--drop-repeats", "--metadata=m.csv", "--language=de",
                             "--path-pattern={a}", "--text-field=a", "--no-merge-names"}) {
    EXPECT_TRUE(contains(build(option).err, "a stored corpus is used as it is")) << option;
  }
}

/// --memory against the peak that the system measures.
class PreparingBudget : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef PDS_SANITIZED
    GTEST_SKIP() << "a sanitizer holds memory of its own";
#endif
  }

  /// The megabytes that the refusal names, or 0 if there is none.
  std::uint64_t prepare_within(std::uint64_t megabytes) {
    const ProgramResult result = run_pds({"corpus", "prepare", dir_ / "in", "-o", dir_ / "c",
                                          "--threads=2", fmt::format("--memory={}M", megabytes)});
    EXPECT_LE(result.peak_memory, megabytes << 20) << result.err;
    if (result.status == 0) return 0;
    const std::size_t advice = result.err.find("give --memory ");
    EXPECT_NE(advice, std::string::npos) << result.err;
    return std::stoull(result.err.substr(advice + 14));
  }

  /// Runs a shell script in the folder "in". A test that held the input itself would be measured
  /// too.
  void make_input(const std::string& script) {
    ASSERT_EQ(
        run_command({"sh", "-c", "mkdir \"$0\" && cd \"$0\" && " + script, dir_ / "in"}).status, 0);
  }

  TempDir dir_;
};

TEST_F(PreparingBudget, TheAmountThatARefusalNamesIsEnough) {
  make_input(R"(awk 'BEGIN { for (i = 1; i < 1200000; ++i)
      printf "w%d%s", exp(rand() * 11), i % 20 ? " " : ".\n" }' > a.txt)");
  for (const std::uint64_t megabytes : {40, 100}) {
    const std::uint64_t named = prepare_within(megabytes);
    ASSERT_GT(named, megabytes);
    EXPECT_LT(named, 400);
    EXPECT_EQ(prepare_within(named), 0);
  }
}

TEST_F(PreparingBudget, OneLargeDocumentIsRefusedBeforehandWithAnAmountThatIsEnough) {
  for (
      const char* script :
      {"(echo '<table>'; yes '<tr><td>miller</td><td>slept</td></tr>' | head -n 70000) >z.html",
       "(echo '|a|b|'; echo '|-|-|'; yes '|miller|slept|' | head -n 200000) >z.md",
       "(echo '<TEI><text><body>'; yes '<p>The <hi>miller</hi> slept.</p>' | head -n 250000; "
       "echo '</body></text></TEI>') | gzip -1 >z.xml.gz",
       R"((printf '{"text": "'; yes 'The miller slept.' | head -n 600000 | tr '\n' ' '; echo '"}') >z.jsonl)"}) {
    std::filesystem::remove_all(dir_ / "in");
    make_input(std::string("echo Hello. >a.txt && ") + script);
    // The first limit leaves no room to begin, and the second none for the document.
    const std::uint64_t at_start = prepare_within(32);
    const std::uint64_t at_document = prepare_within(100);
    ASSERT_GT(std::min(at_start, at_document), 100) << script;
    EXPECT_EQ(prepare_within(std::min(at_start, at_document)), 0) << script;
  }
}

TEST_F(PreparingBudget, RecordsWithVeryManyFieldsAreReadAFewAtATime) {
  make_input(R"(awk 'BEGIN { for (i = 0; i < 600; ++i) { printf "{\"text\": \"He slept.\""
      for (j = 0; j < 990; ++j) printf ", \"k%d\": %d", j, i; print "}" } }' > a.jsonl)");
  EXPECT_EQ(prepare_within(120), 0);
}

TEST_F(PreparingBudget, HugeDistinctWordsAreRefusedInTime) {
  make_input(R"(awk 'BEGIN { for (w = "x"; length(w) < 30000;) w = w w
      for (i = 0; i < 2000; ++i) print w i }' | gzip -1 > a.txt.gz)");
  EXPECT_GT(prepare_within(150), 150);
}

TEST_F(PreparingBudget, VeryManyFilesAreCounted) {
  make_input("d=$(seq -s / 30) && mkdir -p $d && cd $d && seq 6000 | xargs touch && echo Hi > a");
  const std::uint64_t named = prepare_within(40);
  ASSERT_GT(named, 40);
  EXPECT_EQ(prepare_within(named), 0);
}

TEST(TaggerCommand, TrainsATaggerThatPrepareUses) {
  const TempDir dir;
  std::string sentences;
  for (int copy = 0; copy < 10; ++copy) {
    sentences += "1\tDas\tder\tDET\n2\tKind\tKind\tNOUN\n3\tsingt\tsingen\tVERB\n\n";
  }
  const auto treebank = dir.write("de.conllu", sentences);
  for (const char* name : {"a", "b"}) {
    ASSERT_EQ(run_pds({"tagger", "train", treebank, "-o", dir / name}).status, 0);
  }
  EXPECT_TRUE(read_file(dir / "a") == read_file(dir / "b"));
  EXPECT_TRUE(
      contains(run_pds({"tagger", "test", treebank, "--tagger", dir / "a", "--format", "tsv"}).out,
               "upos_accuracy\t1\t30\n"));
  run_pds({"corpus", "prepare", "-", "-o", dir / "c", "--tagger", dir / "a", "--min-count", "1"},
          "Das Kind singt");
  EXPECT_EQ(run_pds({"corpus", "export", dir / "c"}).out, "der/DET kind/NOUN singen/VERB\n");
  EXPECT_TRUE(contains(run_pds({"tagger", "test", treebank, "--tagger", dir / "c"}).err,
                       "a tagger file is needed"));
  EXPECT_TRUE(contains(
      run_pds({"tagger", "train", dir.write("x", "1\ta\ta\t_\n"), "-o", dir / "a"}).err, "x:1: "));
}

}  // namespace
}  // namespace pds::test
