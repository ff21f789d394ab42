// Who may read what the commands replace, and what they keep on the way.

#include <string>

#include "base/error.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class Replacing : public ::testing::Test {
 protected:
  Replacing() { write_text(1); }

  void write_text(std::uint64_t seed) const {
    std::string text;
    for (const auto& line : random_sentences(seed, {.words = 60, .sentences = 600}))
      text += line + '\n';
    dir.write("text", text);
  }

  /// What the commands print. They run in the test's folder, with the usual umask.
  std::string shell(const std::string& commands) const {
    const ProgramResult result = run_command(
        {"bash", "-ec",
         R"(umask 022; cd "$1"; export PDS_CACHE=$1/cache; pds() { "$0" "$@"; }; )" + commands,
         pds_program(), dir.path()});
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
  }

  TempDir dir;
};

TEST_F(Replacing, ACorpusAndAModelKeepTheirModes) {
  const std::string make =
      "pds corpus prepare text --input-format=tokens -o c; pds lm train c -o m; ";
  EXPECT_EQ(shell(make + "stat -c %a c m; chmod 600 c; chmod 640 m"), "644\n644\n");
  write_text(2);
  EXPECT_EQ(shell(make + "stat -c %a c m"), "600\n640\n");
}

TEST_F(Replacing, TheNewPartsOfAThesaurusTakeTheModesOfTheOld) {
  const std::string build = "pds build text --input-format=tokens -o t ";
  const std::string old_corpus = shell(
      build + "--method=pds; chmod 750 t; chmod 640 t/*; chmod 600 t/corpus.*; ls t/corpus.*");
  write_text(2);
  EXPECT_NE(shell(build + "; ls t/corpus.*"), old_corpus);
  EXPECT_EQ(shell("stat -c %a t t/corpus.*"), "750\n600\n");
  EXPECT_EQ(shell("find t -type f ! -name 'corpus.*' -printf '%m\\n' | sort -u"), "640\n");
  // A corpus that was prepared before is copied, not linked.
  write_text(3);
  EXPECT_EQ(shell("pds corpus prepare text --input-format=tokens -o c; pds build c -o t; "
                  "stat -c %a t/corpus.*"),
            "600\n");
}

TEST_F(Replacing, TheStagesOfAnUnfinishedBuildArePrivate) {
  // It fails once the corpus is stored.
  EXPECT_EQ(shell("mkdir t; chmod 2775 t; pds build text --input-format=tokens --pos=INTJ -o t || "
                  "find t/.pds-build -maxdepth 0 -printf '%M'"),
            "drwx--S---");
}

TEST_F(Replacing, ResultsKeepTheirModesAndTheCacheIsPrivate) {
  std::string pairs;
  for (int i = 0; i < 12; ++i) pairs += fmt::format("w{}\tw{}\t{}\n", 3 * i, 3 * i + 3, i);
  dir.write("pairs.tsv", pairs);
  dir.write("e.yaml",
            "corpus: {inputs: [text], format: tokens, min_count: 1}\n"
            "targets: vocabulary\nwindows: [1]\nmethods: {pds: {}}\n"
            "evaluations: {pairs: {file: pairs.tsv, pos: NOUN}}\n");
  const std::string run = "pds run e.yaml -o r >/dev/null; ";
  shell(run + "find r -type f -exec chmod 600 {} +; chmod 700 r/cells");
  write_text(2);
  EXPECT_EQ(shell(run + "find r -type f -printf '%m\\n' | sort -u"), "600\n");
  EXPECT_EQ(shell("stat -c %a r/cells r/outdated"), "700\n700\n");
  EXPECT_EQ(shell("stat -c %a cache/* | sort -u"), "700\n");
}

}  // namespace
}  // namespace pds::test
