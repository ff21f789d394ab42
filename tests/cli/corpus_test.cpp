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
                                            {"--input-format", "pdf"},
                                            {"--encoding", "klingon"},
                                            {"--no-tagging", "--tagger", "t"},
                                            {"--input-format", "conllu", "--tagger", "t"}};
  for (std::vector<std::string> call : wrong) {
    call.insert(call.begin(), {"corpus", "prepare", text, "-o", dir / "c"});
    EXPECT_EQ(run_pds(call).status, 2) << call[5];
  }
  EXPECT_TRUE(
      contains(run_pds({"corpus", "prepare", text, "-o", dir / "c"}).err, "--input-format conllu"));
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
  EXPECT_EQ(run_pds({"corpus", "export", dir / "c"}).out, "das/DET kind/NOUN singt/VERB\n");
  EXPECT_TRUE(contains(run_pds({"tagger", "test", treebank, "--tagger", dir / "c"}).err,
                       "a tagger file is needed"));
  EXPECT_TRUE(contains(
      run_pds({"tagger", "train", dir.write("x", "1\ta\ta\t_\n"), "-o", dir / "a"}).err, "x:1: "));
}

}  // namespace
}  // namespace pds::test
