#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class LmCommand : public ::testing::Test {
 protected:
  void SetUp() override {
    const ProgramResult prepared = run_pds(
        {"corpus", "prepare", "-", "-o", corpus_, "--input-format", "tokens", "--min-count", "1"},
        "a b\na c\n");
    ASSERT_EQ(prepared.status, 0) << prepared.err;
  }

  TempDir folder_;
  std::string corpus_ = folder_ / "corpus";
  std::string model_ = folder_ / "model";
};

TEST_F(LmCommand, TrainsExportsImportsAndScores) {
  const ProgramResult trained = run_pds({"lm", "train", corpus_, "-o", model_, "--order", "2"});
  ASSERT_EQ(trained.status, 0) << trained.err;
  EXPECT_TRUE(contains(trained.err, "6 1-grams, 5 2-grams"));
  const std::string copy = folder_ / "copy";
  ASSERT_EQ(
      run_pds({"lm", "import", "-", "-o", copy}, run_pds({"lm", "export", model_}).out).status, 0);

  // 13/18 * 5/18 * 5/9, then 1/18 * 1/3.
  const std::string text = "a b\r\n<s> zebra </s>\n\n";
  const ProgramResult scored = run_pds({"lm", "score", copy, "--format", "tsv"}, text);
  EXPECT_TRUE(contains(scored.out, "log10\ttokens\tunknown\n-0.95290"));
  EXPECT_TRUE(contains(scored.out, "\t3\t0\n-1.73239"));
  EXPECT_TRUE(contains(scored.out, "\t2\t1\n0\t0\t0\n"));
  EXPECT_EQ(run_pds({"lm", "score", model_, folder_.write("text", text), "--format", "tsv"}).out,
            scored.out);
}

TEST_F(LmCommand, StoresTheSameModelInBothLayouts) {
  const std::string plain = folder_ / "plain";
  ASSERT_EQ(run_pds({"lm", "train", corpus_, "-o", model_, "--layout=dense"}).status, 0);
  ASSERT_EQ(run_pds({"lm", "train", corpus_, "-o", plain}).status, 0);
  EXPECT_EQ(run_pds({"lm", "export", model_}).out, run_pds({"lm", "export", plain}).out);
  EXPECT_TRUE(contains(run_pds({"lm", "info", plain, "--format=tsv"}).out, "\tplain\texact\n"));
  const ProgramResult info = run_pds({"lm", "info", model_, "--format=tsv"});
  EXPECT_TRUE(info.out.starts_with("order\tngrams\tbytes\tlayout\tvalues\n1\t6\t")) << info.out;
  EXPECT_TRUE(contains(info.err, "an exact model"));
  EXPECT_FALSE(contains(info.out, "lossy"));
}

TEST_F(LmCommand, WarnsOfTextInOtherTokens) {
  ASSERT_EQ(run_pds({"lm", "train", corpus_, "-o", model_}).status, 0);
  EXPECT_TRUE(
      contains(run_pds({"lm", "score", model_}, "A B C\nD E a\n").err, "lacks 5 of these 6"));
  EXPECT_EQ(run_pds({"lm", "score", model_}, "a b C\nD b a\n").err, "");
}

TEST_F(LmCommand, SaysThatARoundedModelIsLossy) {
  const std::string copy = folder_ / "copy";
  ASSERT_EQ(run_pds({"lm", "train", corpus_, "-o", model_, "--bits", "2"}).status, 0);
  const std::string arpa = run_pds({"lm", "export", model_}).out;
  ASSERT_EQ(run_pds({"lm", "import", "-", "-o", copy, "--bits", "2"}, arpa).status, 0);
  for (const std::string& model : {model_, copy}) {
    const ProgramResult info = run_pds({"lm", "info", model, "--format=tsv"});
    EXPECT_TRUE(contains(info.out, "\tdense\tlossy, 2 bits\n"));
    EXPECT_TRUE(contains(info.err, "a lossy model"));
    EXPECT_TRUE(
        contains(run_pds({"lm", "fill", model, "<s> _", "--top=1", "--format=tsv"}).out, "_\ta\t"));
  }
  // Values that are rounded already stay as they are.
  EXPECT_EQ(run_pds({"lm", "score", copy}, "a b\nc a\n").out,
            run_pds({"lm", "score", model_}, "a b\nc a\n").out);
}

TEST_F(LmCommand, RefusesBeforeWritingAnything) {
  EXPECT_EQ(run_pds({"lm", "train", corpus_, "-o", model_, "--order", "17"}).status, 2);
  EXPECT_EQ(run_pds({"lm", "train", corpus_, "-o", model_, "--discount", "katz"}).status, 2);
  EXPECT_EQ(run_pds({"lm", "train", corpus_, "-o", model_, "--prune", "0,2,1"}).status, 2);
  for (const char* bits : {"--bits=1", "--bits=17", "--bits=few"}) {
    EXPECT_TRUE(
        contains(run_pds({"lm", "train", corpus_, "-o", model_, bits}).err, "from 2 to 16"));
  }
  EXPECT_EQ(run_pds({"lm", "import", "-", "-o", model_, "--bits=8", "--layout=plain"}).status, 2);
  EXPECT_TRUE(
      contains(run_pds({"lm", "train", corpus_, "-o", model_, "--memory", "1M"}).err, "is 1.0 MB"));
  EXPECT_TRUE(contains(run_pds({"lm", "train", corpus_, "-o", corpus_}).err, "one of the inputs"));
  EXPECT_EQ(run_pds({"lm", "import", "-", "-o", model_}, "\\data\\\nngram 1=1\n").status, 1);
  EXPECT_EQ(run_pds({"lm", "score", corpus_}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(model_));
}

TEST_F(LmCommand, FillsSlotsFromArgumentsOrLines) {
  ASSERT_EQ(run_pds({"lm", "train", corpus_, "-o", model_, "--order", "2"}).status, 0);
  const ProgramResult given = run_pds({"lm", "fill", model_, "<s> _", "--top=1", "--format=tsv"});
  EXPECT_TRUE(given.out.starts_with("context\tfiller\tprobability\n<s> _\ta\t0.8")) << given.out;

  const ProgramResult piped =
      run_pds({"lm", "fill", model_, "--top=1", "--format=tsv"}, "<s>  _\r\n\nzebra _\nno slot\n");
  EXPECT_TRUE(piped.out.starts_with(given.out + "zebra _\t")) << piped.out;
  EXPECT_EQ(piped.status, 1);
  EXPECT_TRUE(contains(piped.err, "no token 'zebra'"));
  EXPECT_TRUE(contains(piped.err, ":4: the context has 0 slots"));
}

}  // namespace
}  // namespace pds::test
