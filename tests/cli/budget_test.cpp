// --memory against the peak that the system measures.

#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class Budget : public ::testing::TestWithParam<const char*> {};

/// Starts with too little, and then takes the amount that each refusal names.
TEST_P(Budget, ABuildStaysWithinItOrRefusesWithAnAmountThatLeadsOn) {
#ifdef PDS_SANITIZED
  GTEST_SKIP() << "a sanitizer holds memory of its own";
#endif
  const TempDir dir;
  std::string text;
  for (const auto& line : random_sentences(1, {.words = 6000, .sentences = 30'000}))
    text += line + '\n';
  const std::string corpus = dir / "corpus";
  ASSERT_EQ(
      run_pds({"corpus", "prepare", "-", "--input-format=tokens", "--min-count=2", "-o", corpus},
              text)
          .status,
      0);

  std::uint64_t megabytes = 32;
  for (int refusals = 0;; ++refusals) {
    std::vector<std::string> command = {"build",       corpus,
                                        "-o",          dir / std::to_string(refusals),
                                        "--threads=2", fmt::format("--memory={}M", megabytes)};
    for (const auto word : split_words(GetParam())) command.emplace_back(word);
    const ProgramResult result = run_pds(command);
    ASSERT_LE(result.peak_memory, megabytes << 20) << result.err;
    if (result.status == 0) {
      EXPECT_GT(refusals, 0);
      EXPECT_GT(3 * result.peak_memory + (80 << 20), megabytes << 20)
          << "it asked for far more than it took";
      return;
    }
    const std::size_t advice = result.err.find("give --memory ");
    ASSERT_TRUE(advice != std::string::npos && refusals < 2) << result.err;
    megabytes = std::stoull(result.err.substr(advice + 14));
  }
}

INSTANTIATE_TEST_SUITE_P(
    EveryMethod, Budget,
    ::testing::Values(
        "--method=pds", "--method=pds --window=8", "--method=pds --set=model=count-ratio",
        "--method=pds-plus", "--method=ifv --neighbors=10000", "--method=ifv --window=20",
        "--method=cfv --neighbors=1000", "--method=cbow --set=passes=1 --set=negatives=1",
        "--method=skip --window=1 --set=passes=1 --set=negatives=1 --set=hubness=1000"));

TEST(Spilling, GivesTheSameThesaurusInLessMemory) {
#ifdef PDS_SANITIZED
  GTEST_SKIP() << "a sanitizer holds memory of its own";
#endif
  const TempDir dir;
  const TempDir scratch;
  const std::string text = dir / "text";
  // By another process, since a child's peak starts from what this one holds.
  ASSERT_EQ(run_command({"sh", "-c", R"(awk 'BEGIN { for (i = 1; i < 3000000; ++i)
      printf "w%d/%s%s", exp(rand() * 7.6), i % 2 ? "NOUN" : "DET", i % 20 ? " " : "\n" }' > "$0")",
                         text})
                .status,
            0);
  const auto build = [&](const std::string& memory) {
    return run_pds({"build", text, "-o", dir / memory, "--input-format=tokens", "--threads=2",
                    "--method=pds", "--set=contexts=300", "--memory", memory, "--scratch",
                    scratch.path()});
  };
  const ProgramResult bounded = build("120M");
  ASSERT_EQ(bounded.status, 0) << bounded.err;
  EXPECT_LE(bounded.peak_memory, 120 << 20);
  EXPECT_GT(build("8G").peak_memory, 130 << 20);
  // The index holds the fingerprints of the other parts.
  EXPECT_TRUE(read_file(dir / "120M/thesaurus.pds") == read_file(dir / "8G/thesaurus.pds"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace pds::test
