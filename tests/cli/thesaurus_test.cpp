#include <algorithm>
#include <chrono>

#include "base/error.hpp"
#include "base/random.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

class BuildCommand : public ::testing::Test {
 protected:
  BuildCommand() {
    std::string text;
    for (const auto& line : random_sentences(1, {.words = 90, .sentences = 1500}))
      text += line + '\n';
    dir.write("text", text + "w1/VERB =1+1/NOUN w3/NOUN\nw1/VERB =1+1/NOUN w3/NOUN\n");
  }

  std::string at(std::string_view name) const { return dir / name; }
  /// `before` is a program that starts pds.
  ProgramResult build(std::string_view out, const Words& more = {}, Words before = {}) const {
    before.insert(before.end(), {pds_program(), "build", at("text"), "--input-format=tokens",
                                 "--threads=1", "-o", at(out)});
    before.insert(before.end(), more.begin(), more.end());
    return run_command(before);
  }
  std::string lists(std::string_view folder) const { return run_pds({"export", at(folder)}).out; }
  /// Runs a shell command in which $0 is pds and $1 the thesaurus "t".
  ProgramResult shell(const std::string& command) const {
    return run_command({"bash", "-c", command, pds_program(), at("t")});
  }

  TempDir dir;
};

TEST_F(BuildCommand, SaysWhatItChoseAndAnswersEveryQuery) {
  const ProgramResult built = build("t");
  ASSERT_EQ(built.status, 0) << built.err;
  EXPECT_TRUE(contains(built.err, "under 2 times"));
  EXPECT_TRUE(contains(built.err, "warning: the corpus is too small"));
  const std::pair<Words, const char*> queries[] = {
      {{"similar", at("t"), "w1"}, "word\tscore\tfrequency\t"},
      {{"score", at("t"), "w1", "w4"}, "\nw1\tw4\t"},
      {{"explain", at("t"), "w1", "w4"}, "\nshared\tw1/VERB\tw4/VERB\t"},
      {{"substitute", at("t"), "w0/NOUN [w1/VERB] w2/ADJ"}, "word\tscore\tfrequency\t"},
      {{"export", at("t")}, "\n'=1+1\t"}};
  for (auto [arguments, expected] : queries) {
    arguments.emplace_back("--format=tsv");
    EXPECT_TRUE(contains(run_pds(arguments).out, expected));
  }
  EXPECT_EQ(run_pds({"similar", at("t"), "zebra"}).status, 1);
  EXPECT_EQ(run_pds({"similar", at("t"), "w1", "--pos=verbs"}).status, 2);
  EXPECT_TRUE(contains(run_pds({"similar", at("t"), "w1", "--top=101"}).out, "w1/VERB"));
  EXPECT_EQ(run_pds({"verify", at("t")}).status, 0);
}

TEST_F(BuildCommand, ResumesAfterBeingKilledAtAnyPoint) {
  const Words settings = {"--set=cbow.weight=2", "--set=cbow.dimensions=16"};
  const auto start = std::chrono::steady_clock::now();
  ASSERT_EQ(build("whole", settings).status, 0);
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
  const std::string expected = lists("whole");
  Random random(1);
#ifdef PDS_SANITIZED
  constexpr int kKills = 5;  // Each build takes seconds.
#else
  constexpr int kKills = 20;
#endif
  int killed = 0;
  for (int i = 0; i < kKills; ++i) {
    const std::string out = fmt::format("t{}", i);
    const double share = (i + random.uniform()) / kKills;
    const std::string delay = fmt::format("{:.4f}", 0.001 + whole.count() * share);
    killed += build(out, settings, {"timeout", "--foreground", "-sKILL", delay}).status != 0;
    const ProgramResult resumed = build(out, settings);
    EXPECT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_EQ(lists(out), expected);
  }
  EXPECT_GT(killed, 0);
}

TEST_F(BuildCommand, AFailedRebuildLeavesTheOldThesaurusAndAGoodOneNothingOfIt) {
  ASSERT_EQ(build("t").status, 0);
  const std::string before = lists("t");
  const ProgramResult failed = build("t", {"--window=2"}, {"prlimit", "--fsize=60000"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_TRUE(contains(failed.err, "cannot write"));
  EXPECT_TRUE(contains(build("t", {"--memory=1M"}).err, "--memory"));
  EXPECT_EQ(lists("t"), before);
  EXPECT_EQ(run_pds({"explain", at("t"), "w1", "w4"}).status, 0);

  ASSERT_EQ(build("t", {"--method=ifv"}).status, 0);
  EXPECT_NE(lists("t"), before);
  EXPECT_EQ(std::distance(fs::directory_iterator(at("t")), {}), 3);
}

TEST_F(BuildCommand, LeavesAloneWhatIsNotAThesaurus) {
  dir.write("thesis/chapter.tex", "mine");
  for (const char* out : {"thesis", "thesis/chapter.tex", "text", "."}) {
    EXPECT_TRUE(contains(build(out).err, "left alone")) << out;
  }
  EXPECT_EQ(read_file(dir / "thesis/chapter.tex"), "mine");
  EXPECT_EQ(build("new", {"--set=windw=2"}).status, 2);
  EXPECT_FALSE(fs::exists(dir / "new"));
}

TEST_F(BuildCommand, RefusesALinkToNothingAndLeavesIt) {
  fs::create_symlink("nowhere", dir / "link");
  for (const auto& result : {build("link"), build("link/"),
                             run_pds({"corpus", "prepare", at("text"), "-o", at("link")})}) {
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(contains(result.err, "a link to nowhere, which does not exist"));
  }
  EXPECT_TRUE(fs::is_symlink(dir / "link"));
}

TEST_F(BuildCommand, ReadsNumbersAsDecimal) {
  ASSERT_EQ(build("t", {"--neighbors=012"}).status, 0);
  const auto lines = [&](const char* top) {
    return std::ranges::count(run_pds({"similar", at("t"), "w1", "--format=tsv", top}).out, '\n');
  };
  EXPECT_EQ(lines("--top=010"), 11);
  EXPECT_EQ(lines("--top=99"), 13);
  EXPECT_EQ(run_pds({"similar", at("t"), "w1", "--top=0x10"}).status, 2);
}

TEST_F(BuildCommand, SendsNoControlCharacterOfTheTextToATerminal) {
  dir.write("text", "the a\x1b[31m\u009b sleeps\nthe b\x07 sleeps\nthe c sleeps\n");
  ASSERT_EQ(build("t", {"--min-count=1"}).status, 0);
  const ProgramResult all =
      shell(R"(word=$'a\e[31m\xc2\x9b'; "$0" similar "$1" c; "$0" similar "$1" "$word"
    "$0" explain "$1" c "$word"; "$0" score "$1" c "$word"; "$0" similar "$1" $'x\e]0;' 2>&1
    script -qc "'$0' export '$1'" /dev/null)");
  EXPECT_TRUE(contains(all.out, R"(a\x1b[31m\x9b)"));
  EXPECT_TRUE(contains(all.out, "word\tneighbor"));
  EXPECT_EQ(all.out.find_first_of("\x1b\x07\x9b"), std::string::npos) << all.out;
}

TEST_F(BuildCommand, AClosedPipeIsQuietAndAFullOutputIsAFailure) {
  ASSERT_EQ(build("t").status, 0);
  const ProgramResult piped = shell(R"("$0" export "$1" --format arpa | head -n 1)");
  EXPECT_EQ(piped.out, "\\data\\\n");
  EXPECT_EQ(piped.err, "");
  for (const char* command : {R"(export "$1")", R"(similar "$1" w1)", "--help"}) {
    const ProgramResult full = shell(fmt::format(R"("$0" {} >/dev/full)", command));
    EXPECT_EQ(full.status, 1);
    EXPECT_TRUE(contains(full.err, "cannot write to standard output"));
  }
}

TEST_F(BuildCommand, GivesTheSameBytesInAnyLocale) {
  std::string text;
  for (int i = 0; i < 3; ++i)
    text += "It Is In ISTANBUL, 1.5 MILES off. It Is In İZMİR, I think.\n";
  dir.write("prose", text);
  std::string expected;
  for (const std::string language : {"C", "de_DE", "tr_TR"}) {
    const std::string locale = language == "C" ? "C" : language + ".UTF-8";
    if (language != "C" &&
        run_command({"localedef", "-i", language, "-f", "UTF-8", at(locale)}).status != 0) {
      GTEST_SKIP() << "needs the locale sources; install the package locales";
    }
    const ProgramResult result =
        run_command({"env", "LOCPATH=" + at(""), "LC_ALL=" + locale, "bash", "-ec",
                     R"("$0" build "$1" -o "$2" --pos PROPN,VERB --set hubness=2; "$0" export "$2"
            "$0" similar "$2" ISTANBUL; "$0" export "$2" --format arpa)",
                     pds_program(), at("prose"), at("in " + language)});
    ASSERT_EQ(result.status, 0) << result.err;
    if (expected.empty()) expected = result.out;
    EXPECT_EQ(result.out, expected) << locale;
  }
}

TEST_F(BuildCommand, NeitherTakesAFolderForItsCopiedPartNorDropsANamedOne) {
  ASSERT_EQ(build("t").status, 0);
  dir.write("mine/notes", "mine");
  ASSERT_EQ(shell(R"(cp "$1"/corpus.* "$1"/../mine)").status, 0);
  EXPECT_TRUE(contains(build("mine").err, "left alone"));
  EXPECT_TRUE(contains(shell(R"("$0" build "$1"/corpus.* "$1"/../text -o "$1")").err,
                       "a stored corpus must be the only input"));
}

TEST_F(BuildCommand, VerifyMissesNoPartOfAThesaurus) {
  for (const char* lost : {"evidence.*", "thesaurus.pds"}) {
    fs::remove_all(dir / "t");
    ASSERT_EQ(build("t").status, 0);
    EXPECT_EQ(shell(fmt::format(R"(rm "$1"/{} && "$0" verify "$1")", lost)).status, 1) << lost;
  }
}

TEST_F(BuildCommand, ExportsGuardedWordsThatReadBack) {
  ASSERT_EQ(build("t").status, 0);
  const std::string file = "--set=file=" + dir.write("lists.tsv", lists("t")).string();
  ASSERT_EQ(build("again", {"--method=neighbors", file}).status, 0);
  EXPECT_EQ(run_pds({"similar", at("again"), "=1+1"}).status, 0);
}

}  // namespace
}  // namespace pds::test
