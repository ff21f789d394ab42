// --memory against the peak that the system measures.

#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class Budget : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
#ifdef PDS_SANITIZED
    GTEST_SKIP() << "a sanitizer holds memory of its own";
#endif
  }

  /// Writes TEXT, whose words follow Zipf's law. Another process does, since a child's peak starts
  /// from what this one holds.
  void write_text(int tokens, int words) const {
    constexpr const char* kScript = R"(awk "BEGIN { tokens = $1; words = $2 }"'
      BEGIN { for (i = 1; i <= tokens; ++i) { word = int(exp(rand() * log(words)))
        printf "w%d/%s%s", word, word % 3 ? "NOUN" : "DET", i % 20 ? " " : "\n" } }' >"$0")";
    ASSERT_EQ(run_command({"sh", "-c", kScript, dir / "TEXT", std::to_string(tokens),
                           std::to_string(words)})
                  .status,
              0);
  }

  /// A word of the `command` that starts with a capital names a file of this test.
  ProgramResult run(std::string_view command, std::uint64_t megabytes) const {
    std::vector<std::string> arguments;
    for (const std::string_view word : split_words(command))
      arguments.push_back(word[0] >= 'A' && word[0] <= 'Z' ? (dir / std::string(word)).string()
                                                           : std::string(word));
    arguments.push_back(fmt::format("--memory={}M", megabytes));
    arguments.emplace_back("--threads=2");
    ProgramResult result = run_pds(arguments);
    EXPECT_LE(result.peak_memory, megabytes << 20) << result.err;
    return result;
  }

  /// The megabytes that a refusal names; 0 if there is none.
  static std::uint64_t advice_of(const ProgramResult& result) {
    const std::size_t advice = result.err.find("give --memory ");
    return advice == std::string::npos ? 0 : std::stoull(result.err.substr(advice + 14));
  }

  TempDir dir;
};

TEST_P(Budget, TheAmountThatARefusalNamesWorksAtOnce) {
  write_text(400'000, 4000);
  const std::string_view command = GetParam();
  if (!contains(GetParam(), "TEXT")) {
    ASSERT_EQ(run("corpus prepare TEXT --input-format=tokens --min-count=2 -o CORPUS", 500).status,
              0);
  }
  if (contains(GetParam(), "ARPA")) {
    ASSERT_EQ(run("lm train CORPUS -o MODEL", 500).status, 0);
    ASSERT_EQ(run_command({"sh", "-c", R"("$0" lm export "$1" >"$2")", pds_program(), dir / "MODEL",
                           dir / "ARPA"})
                  .status,
              0);
  }
  const ProgramResult refusal = run(command, 32);
  const std::uint64_t megabytes = advice_of(refusal);
  ASSERT_GT(megabytes, 32) << refusal.err;
  const ProgramResult result = run(command, megabytes);
  EXPECT_EQ(result.status, 0) << refusal.err << result.err;
  EXPECT_LT(megabytes << 20, 6 * result.peak_memory + (200 << 20))
      << "it asked for far more than it took";
}

INSTANTIATE_TEST_SUITE_P(
    EveryMethodAndCommand, Budget,
    ::testing::Values(
        "build CORPUS -o T --method=pds --window=8",
        "build CORPUS -o T --method=pds --set=model=count-ratio",
        "build TEXT -o T --input-format=tokens --set=cbow.passes=1",
        "build TEXT -o T --input-format=tokens --method=pds",
        "build CORPUS -o T --method=ifv --window=20",
        "build CORPUS -o T --method=cfv --neighbors=9000",
        "build CORPUS -o T --method=cbow --set=passes=1 --set=negatives=1 --set=hubness=1000",
        "lm train CORPUS -o M", "lm train CORPUS -o M --order=8 --prune=none --layout=plain",
        "lm import ARPA -o M"));

TEST_F(Budget, ARefusalOverGoldStandardsNamesEnoughForTheCells) {
  write_text(100'000, 4000);
  std::string pairs;
  for (int i = 0; i < 100'000; ++i)
    pairs += fmt::format("w{}\tw{}\t{}\n", i % 300, 300 + i / 300, i % 7);
  dir.write("pairs.tsv", pairs);
  dir.write("EXPERIMENT",
            "corpus: {inputs: [TEXT], format: tokens, min_count: 2}\ntargets: vocabulary\n"
            "methods: {cbow: {dimensions: 4000, negatives: 1, sample: 0.000001}}\n"
            "evaluations: {pairs: {file: pairs.tsv, pos: NOUN}}\n");
  const auto refusal = run_pds({"run", dir / "EXPERIMENT", "--out", dir / "OUT", "--no-cache",
                                "--threads=2", "--memory=20M"});
  ASSERT_GT(advice_of(refusal), 20) << refusal.err;
  const ProgramResult result = run("run EXPERIMENT --out OUT --no-cache", advice_of(refusal));
  EXPECT_EQ(result.status, 0) << refusal.err << result.err;
}

TEST_F(Budget, LongListsAreCountedBeforeTheWork) {
  write_text(400'000, 4000);
  const ProgramResult result =
      run("build TEXT -o T --input-format=tokens --method=cfv --min-count=2 --neighbors=9000", 140);
  EXPECT_TRUE(contains(result.err, "this thesaurus does not fit in memory")) << result.err;
}

TEST_F(Budget, OneThreadIsNotToldToUseFewer) {
  const auto refusal =
      run_pds({"corpus", "prepare", "-", "-o", dir / "c", "--threads=1", "--memory=32M"}, "Hi");
  EXPECT_GT(advice_of(refusal), 32);
  EXPECT_FALSE(contains(refusal.err, "--threads"));
}

TEST_F(Budget, TheDefaultMethodSpillsAndGivesTheSameThesaurus) {
  write_text(1'000'000, 1500);
  const std::string build =
      "build TEXT --input-format=tokens --terms=none --set=contexts=100 --set=cbow.passes=1 "
      "--set=cbow.dimensions=16 ";
  std::filesystem::create_directory(dir / "SCRATCH");
  const auto untouched = last_write_time(dir / "SCRATCH");
  ASSERT_EQ(run(build + "-o AMPLE --scratch SCRATCH", 16'000).status, 0);
  EXPECT_EQ(last_write_time(dir / "SCRATCH"), untouched);

  const ProgramResult bounded = run(build + "-o BOUNDED --scratch SCRATCH", 100);
  ASSERT_EQ(bounded.status, 0) << bounded.err;
  EXPECT_GT(last_write_time(dir / "SCRATCH"), untouched) << "it made no scratch file";
  EXPECT_TRUE(std::filesystem::is_empty(dir / "SCRATCH"));
  // The index holds the fingerprints of the other parts.
  EXPECT_TRUE(read_file(dir / "BOUNDED/thesaurus.pds") == read_file(dir / "AMPLE/thesaurus.pds"));
}

}  // namespace
}  // namespace pds::test
