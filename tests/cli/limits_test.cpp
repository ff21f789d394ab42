#include "base/error.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Words = std::vector<std::string>;

struct Excess {
  Words arguments;  ///< "in" is a file with the contents.
  std::string contents;
  const char* message;
};

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string yaml_of_aliases() {
  std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    text += fmt::format("a{0}: &a{0} [{1}x]\n", i, repeated(fmt::format("*a{}, ", i - 1), 9));
  }
  return text;
}

TEST(Limits, AreRefusedInAGigabyte) {
  const Words vectors = {"eval", "--vectors=in", "--pairs=pairs"};
  const Words arpa = {"lm", "import", "in", "-o", "out"};
  const Words prepare = {"corpus", "prepare", "in", "-o", "out"};
  const Excess cases[] = {
      {prepare, repeated("a", 70'000), "in:1: "},
      {{"corpus", "prepare", "in", "-o", "out", "--input-format=rcv1"},
       "<newsitem><text>" + repeated("<p>", 50'000) + repeated("</p>", 50'000) +
           "</text></newsitem>",
       "100"},
      {{"lm", "train", "in", "-o", "out", "--order=17"}, "", "16"},
      {{"build", "in", "-o", "out", "--method=cbow", "--set=dimensions=1000000"}, "a", "16384"},
      {{"build", "in", "-o", "out", "--window=16"}, "a", "15"},
      {{"build", "in", "-o", "out", "--neighbors=10001"}, "a", "10000"},
      {arpa, "\\data\\\nngram 1=99999999999\n\\1-grams:\n-1 a\n\\end\\\n", "in:2: "},
      {arpa, "\\data\\\nngram 1=900000000\n\\1-grams:\n-1 a\n\\end\\\n", "900000000"},
      {vectors, "1 99999999\na 1\n", "99999999"},
      {vectors, "900000000 2\na 1 2\n", "900000000"},
      {{"run", "in"}, repeated("# A comment.\n", 30'000), "256"},
      {{"run", "in"}, "a: " + repeated("[", 10'000), "32"},
      {{"run", "in"}, yaml_of_aliases(), "20000"}};
  const TempDir dir;
  dir.write("pairs", "a b 1\nb c 2\n");
  for (const auto& [arguments, contents, message] : cases) {
    dir.write("in", contents);
    Words command = {"env", "-C", dir.path(), pds_program()};
#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer reserves terabytes.
    command.insert(command.begin(), {"prlimit", "--as=1073741824"});
#endif
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.emplace_back("--threads=2");
    const ProgramResult result = run_command(command);
    EXPECT_TRUE(result.status == 1 || result.status == 2) << result.err;
    EXPECT_TRUE(contains(result.err, message));
  }
}

}  // namespace
}  // namespace pds::test
