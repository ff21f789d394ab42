#include "base/error.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Words = std::vector<std::string>;

std::string repeated(std::string_view text, std::uint64_t times) {
  std::string all;
  for (std::uint64_t i = 0; i < times; ++i) all += text;
  return all;
}

/// Runs pds in a gigabyte, in a folder whose file "in" has the contents.
ProgramResult run_in_a_gigabyte(const Words& arguments, std::string_view contents) {
  const TempDir dir;
  dir.write("pairs", "a b 1\nb c 2\n");
  dir.write("in", contents);
  Words command = {"env", "-C", dir.path(), pds_program()};
#ifndef PDS_SANITIZED  // AddressSanitizer reserves terabytes.
  command.insert(command.begin(), {"prlimit", "--as=1073741824"});
#endif
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.emplace_back("--threads=2");
  return run_command(command);
}

/// Input of size `most` gets past the check, though it may fail a later one; one more is refused
/// with the message. An argument that ends in = gets the size too.
void expect_limit(const Words& arguments, const std::function<std::string(std::uint64_t)>& contents,
                  std::uint64_t most, std::string_view message) {
  for (const std::uint64_t size : {most, most + 1}) {
    Words sized = arguments;
    if (sized.back().ends_with('=')) sized.back() += std::to_string(size);
    const ProgramResult result = run_in_a_gigabyte(sized, contents(size));
    EXPECT_TRUE(result.status >= (size > most ? 1 : 0) && result.status <= 2) << result.err;
    EXPECT_EQ(static_cast<bool>(contains(result.err, message)), size > most)
        << message << " at " << size << ": " << result.err;
  }
}

const Words kImportArpa = {"lm", "import", "in", "-o", "out"};
const Words kEvalVectors = {"eval", "--vectors=in", "--pairs=pairs"};

TEST(Limits, OfOptionsHoldExactly) {
  const auto text = [](std::uint64_t) { return "a"; };
  expect_limit({"lm", "train", "in", "-o", "out", "--order="}, text, 16, "17 not in range");
  expect_limit({"build", "in", "-o", "out", "--window="}, text, 15, "from 1 to 15");
  expect_limit({"build", "in", "-o", "out", "--method=ifv", "--window="}, text, 100, "1 to 100");
  expect_limit({"build", "in", "-o", "out", "--neighbors="}, text, 10'000, "1 to 10000");
  for (const auto& [key, most] : {std::pair{"dimensions", 16'384},
                                  {"negatives", 1000},
                                  {"passes", 1000},
                                  {"hubness", 1000}}) {
    expect_limit({"build", "in", "-o", "out", "--method=cbow", fmt::format("--set={}=", key)}, text,
                 most, fmt::format(" to {}, not '", most));
  }
}

TEST(Limits, OfCorporaHoldExactly) {
  expect_limit(
      {"corpus", "prepare", "in", "-o", "out"}, [](auto n) { return repeated("a", n); }, 65'536,
      "65537 bytes, over the limit of 65536");
  const auto story = [](auto depth) {
    return "<newsitem><text>" + repeated("<p>", depth - 2) + "a" + repeated("</p>", depth - 2) +
           "</text></newsitem>";
  };
  expect_limit({"corpus", "prepare", "in", "-o", "out", "--input-format=rcv1"}, story, 100,
               "limit of 100");
}

TEST(Limits, OfArpaFilesHoldExactly) {
  const auto model = [](std::string_view counts, std::string_view word = "a") {
    return fmt::format("\\data\\\n{}\n\\1-grams:\n-1 {}\n\\end\\\n", counts, word);
  };
  expect_limit(
      kImportArpa, [&](auto n) { return repeated("text\n", n) + model("ngram 1=1"); }, 10'000,
      "in:10002: more lines than the limit of 10000 come before \\data\\");
  expect_limit(
      kImportArpa, [&](auto n) { return model("ngram 1=1", repeated("a", n - 3)); }, 65'536,
      "in:4: the line is longer than the limit of 65536 bytes");
  expect_limit(
      kImportArpa, [&](auto n) { return model(fmt::format("ngram 1={}", n)); }, 1'000'000'000,
      "in:2: the number of 1-grams must be from 1 to the limit of 1000000000");
  expect_limit(
      kImportArpa, [&](auto n) { return model(fmt::format("ngram 1=1\nngram 2={}", n)); },
      4'000'000'000, "in:3: the number of 2-grams must be from 0 to the limit of 4000000000");
}

TEST(Limits, OfVectorFilesHoldExactly) {
  expect_limit(
      kEvalVectors, [](auto n) { return "a" + repeated(" 1", n); }, 16'384,
      "dimensions; the limits are 1 and 16384");
  EXPECT_TRUE(contains(run_in_a_gigabyte(kEvalVectors, "900000000 2\na 1 2\n").err,
                       "in:1: the header says 900000000 vectors, but the file has 1"));
}

TEST(Limits, OfExperimentFilesHoldExactly) {
  const Words run = {"run", "in"};
  expect_limit(
      run, [](auto n) { return repeated("#", n - 1) + "\n"; }, 256 << 10,
      "in: larger than the limit of 256 KB");
  // The file's own map is one level. It, the key and the list are three values.
  expect_limit(
      run, [](auto n) { return "a: " + repeated("[", n - 1) + "x" + repeated("]", n - 1); }, 32,
      "in:1: nested deeper than the limit of 32 levels");
  expect_limit(
      run, [](auto n) { return "a: [" + repeated("x,", n - 3) + "]"; }, 20'000,
      "in:1: more than the limit of 20000 values");
  const auto ranks = [](auto n) {
    return fmt::format(
        "corpus: {{inputs: pairs}}\nmethods: {{ifv: }}\nevaluations: {{wordnet: {{at: {}}}}}", n);
  };
  expect_limit({"run", "in", "--dry-run"}, ranks, 1000, "from 1 to 1000");
}

}  // namespace
}  // namespace pds::test
