#include <sys/inotify.h>

#include <chrono>
#include <future>
#include <map>

#include "base/error.hpp"
#include "base/io/files.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// A small experiment of nine cells that needs no WordNet.
class RunCommand : public ::testing::Test {
 protected:
  RunCommand() {
    write_corpus(1);
    std::string pairs;
    for (int i = 0; i < 12; ++i)
      pairs += fmt::format("w{}\tw{}\t{}\n", 3 * i, 3 * i + 3, i * 5 % 12);
    dir.write("pairs.tsv", pairs);
    dir.write("lists.tsv", "w0\tw3\t0.9\nw3\tw6\t0.5\nw6\tw9\t0.7\nw9\tw12\t0.1\n");
    dir.write("e.yaml",
              "corpus: {inputs: [corpus.txt], format: tokens, min_count: 1}\n"
              "targets: vocabulary\nwindows: [1, 2]\nmethods:\n"
              "  pds: {}\n  ifv: {}\n  cfv: {}\n  cbow: {dimensions: 16}\n"
              "  theirs: {type: neighbors, file: lists.tsv}\n"
              "evaluations: {pairs: {file: pairs.tsv, pos: NOUN}}\n");
  }

  void write_corpus(std::uint64_t seed) const {
    std::string text;
    for (const auto& line : random_sentences(seed, {.words = 60, .sentences = 1500}))
      text += line + '\n';
    dir.write("corpus.txt", text);
  }
  std::string at(std::string_view name) const { return dir / name; }

  /// `before` is a program that starts pds.
  ProgramResult pds(const Words& arguments, Words before = {},
                    std::string_view cache = "cache") const {
    before.insert(before.end(), {"env", "PDS_CACHE=" + at(cache), pds_program()});
    before.insert(before.end(), arguments.begin(), arguments.end());
    return run_command(before);
  }
  Words run_arguments(std::string_view out, Words more = {}) const {
    more.insert(more.begin(),
                {"run", at("e.yaml"), "--threads=1", "--format=tsv", "--out", at(out)});
    return more;
  }
  ProgramResult run(std::string_view out, const Words& more = {}) const {
    ProgramResult result = pds(run_arguments(out, more));
    EXPECT_EQ(result.status, 0) << result.err;
    return result;
  }
  std::string refusal(std::string_view out, const Words& more = {}) const {
    const ProgramResult result = pds(run_arguments(out, more));
    EXPECT_EQ(result.status, 1);
    return result.err;
  }

  TempDir dir;
};

TEST_F(RunCommand, WritesTheReportAndRepeatsNothing) {
  const auto first = run("out");
  EXPECT_TRUE(first.out.starts_with("method\twindow\tpos\ttask\tmetric\tvalue\tn\n"));
  EXPECT_TRUE(contains(first.out, "\npds\t2\tNOUN\tpairs\tspearman\t"));
  EXPECT_TRUE(contains(first.out, "\ntheirs\t"));
  EXPECT_EQ(first.out, read_file(dir / "out/results.tsv"));
  EXPECT_TRUE(contains(first.err, at("out/report.html")));
  const std::string report = read_file(dir / "out/report.html");

  EXPECT_TRUE(contains(run("out").err, "9 of 9 cells are done already"));
  EXPECT_EQ(read_file(dir / "out/report.html"), report);

  const auto elsewhere = run("elsewhere");
  for (const std::string stage : {"corpus", "scores", "embeddings"}) {
    EXPECT_TRUE(contains(elsewhere.err, stage + ": from the cache"));
  }
  EXPECT_EQ(elsewhere.out, first.out);
}

TEST_F(RunCommand, ReportsOnCellsFromSeveralRunsAndNamesTheMissing) {
  EXPECT_TRUE(
      contains(run("a", {"--only=pds,ifv,cfv,cbow:1"}).err, "2 of 9 cells: cbow:2, theirs"));
  run("b", {"--only=cbow:2", "--only=theirs"});
  fs::copy(dir / "b/cells", dir / "a/cells");
  const auto report = pds({"report", at("a"), "--format=tsv"});
  EXPECT_EQ(report.status, 0) << report.err;
  EXPECT_EQ(report.out, run("whole", {"--no-cache"}).out);
  EXPECT_EQ(pds({"report", at("a"), "--against=ifv"}).status, 0);
  EXPECT_NE(read_file(dir / "a/significance.tsv"), read_file(dir / "whole/significance.tsv"));
}

TEST_F(RunCommand, WithoutTheCacheWritesTheCorpusToNoFileThatHasAName) {
  fs::create_directory(dir / "scratch");
  const auto watch = [&](std::uint32_t events) {
    Descriptor queue(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    inotify_add_watch(queue.get(), at("scratch").c_str(), events | IN_EXCL_UNLINK);
    return queue;
  };
  const auto has_events = [](const Descriptor& queue) {
    char events[4096];
    return read(queue.get(), events, sizeof events) > 0;
  };
  const Descriptor made = watch(IN_CREATE);
  const Descriptor written = watch(IN_MODIFY);
  // Terms are found in the written text.
  const ProgramResult result = run(
      "out", {"--no-cache", "--only=ifv:1", "--set=corpus.terms=auto", "--scratch", at("scratch")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_TRUE(has_events(made));
  EXPECT_FALSE(has_events(written));
  EXPECT_TRUE(fs::is_empty(dir / "scratch"));
}

TEST_F(RunCommand, NeverAnswersAChangedInputFromBefore) {
  const std::string before = run("out").out;
  const auto date = fs::last_write_time(dir / "corpus.txt");
  write_corpus(2);
  fs::last_write_time(dir / "corpus.txt", date);
  EXPECT_TRUE(contains(run("out", {"--only=pds:1"}).err, "Missing 8 of 9 cells"));
  const std::string after = run("out").out;
  EXPECT_NE(after, before);
  EXPECT_EQ(after, run("fresh", {"--no-cache"}).out);

  write_corpus(1);
  const auto back = run("out");
  EXPECT_TRUE(contains(back.err, "9 of 9 cells are done already"));
  EXPECT_EQ(back.out, before);
}

TEST_F(RunCommand, RecomputesOnlyWhatAChangeTouches) {
  const auto computed = [](const ProgramResult& result) {
    std::string cells;
    for (const std::string_view line : split(result.err, '\n')) {
      if (line.starts_with('[')) cells += fmt::format("{};", line);
    }
    return cells;
  };
  run("out");
  EXPECT_EQ(computed(run("out", {"--set=methods.pds.contexts=20"})), "[1/2] pds:1;[2/2] pds:2;");
  dir.write("lists.tsv", read_file(dir / "lists.tsv") + "w12\tw15\t0.3\n");
  EXPECT_EQ(computed(run("out")), "[1/1] theirs;");
  dir.write("pairs.tsv", read_file(dir / "pairs.tsv") + "w0\tw9\t4\n");
  const std::string remarks = run("out").err;
  EXPECT_TRUE(contains(remarks, "[2/9] pds:1\nscores: from the cache"));
  EXPECT_TRUE(contains(remarks, "[3/9] pds:2\nscores: from the cache"));
}

TEST_F(RunCommand, AFailedRerunLosesNeitherTheOldResultsNorItsOwn) {
  const std::string before = run("out").out;
  const Words changed = {
      "--set=evaluations.pairs.top=3",
      "--set=methods.second={type: neighbors, file: '" + at("second.tsv") + "'}"};
  dir.write("second.tsv", "x\ty\t1\n");
  EXPECT_TRUE(contains(refusal("out", changed), "[2/10] second"));
  EXPECT_EQ(pds({"report", at("out")}).status, 0);
  EXPECT_EQ(read_file(dir / "out/results.tsv"), before);

  dir.write("second.tsv", read_file(dir / "lists.tsv"));
  const auto mended = run("out", changed);
  EXPECT_TRUE(contains(mended.err, "1 of 10 cells are done already"));
  EXPECT_EQ(mended.out, run("fresh", changed).out);

  fs::remove_all(dir / "out/cells");
  const auto report = pds({"report", at("out")});
  EXPECT_EQ(report.status, 1);
  EXPECT_TRUE(contains(report.err, "no cell is finished"));
  EXPECT_EQ(read_file(dir / "out/results.tsv"), mended.out);
}

TEST_F(RunCommand, WarnsOfOnePassOverASmallCorpus) {
  EXPECT_TRUE(contains(run("out", {"--only=cbow:1"}).err, "as 'pds build' would.\n[1/1] cbow:1"));
  EXPECT_TRUE(contains(read_file(dir / "out/report.md"), "give it 'passes: 30'"));
  EXPECT_FALSE(
      contains(run("out", {"--only=cbow:1", "--set=methods.cbow.passes=2"}).err, "one pass"));
}

TEST_F(RunCommand, VariantsReuseTheScoresOfThePlainMethod) {
  run("out", {"--only=pds:1,cbow:2"});
  const auto variants =
      run("out", {"--set=methods.x={type: pds, hubness: 3}",
                  "--set=methods.y={type: cbow, dimensions: 16, hubness: 3}", "--only=x:1,y:2"});
  EXPECT_TRUE(contains(variants.err, "x:1\nscores: from the cache"));
  EXPECT_TRUE(contains(variants.err, "y:2\nembeddings: from the cache"));
}

TEST_F(RunCommand, KeepsACellOfOtherCodeUntilItIsAskedFor) {
  const std::string expected = run("out").out;
  std::string cell = read_file(dir / "out/cells/ifv.w1.s1.json");
  cell.replace(cell.rfind(",\n \"checksum\""), std::string::npos, "}");
  dir.write("out/cells/ifv.w1.s1.json", cell.replace(cell.find("\"code\": \"") + 9, 16, 16, '0'));
  EXPECT_EQ(run("out", {"--only=pds"}).out, expected);
  EXPECT_TRUE(contains(run("out", {"--dry-run"}).out, "ifv:1\toutdated"));
  EXPECT_TRUE(contains(run("out").err, "[1/1] ifv:1"));
}

TEST_F(RunCommand, ResumesAfterBeingKilledAtAnyPoint) {
  const auto start = std::chrono::steady_clock::now();
  const std::string expected = run("whole").out;
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
  Random random(1);
  int killed = 0;
  for (int i = 0; i < 20; ++i) {
    const std::string out = fmt::format("out{}", i);
    const std::string cache = fmt::format("cache{}", i);
    const std::string delay = fmt::format("{:.4f}", 0.001 + whole.count() * random.uniform());
    const Words kill = {"timeout", "--foreground", "--signal=KILL", delay};
    killed += pds(run_arguments(out), kill, cache).status != 0 ? 1 : 0;
    const auto resumed = pds(run_arguments(out), {}, cache);
    EXPECT_EQ(resumed.out, expected) << resumed.err;
    EXPECT_EQ(resumed.err.find("damaged"), std::string::npos) << resumed.err;
  }
  EXPECT_GT(killed, 0);
}

TEST_F(RunCommand, RunsThatShareACacheAgree) {
  std::vector<std::future<ProgramResult>> runs;
  for (const char* out : {"a", "b", "c"}) {
    runs.push_back(std::async(std::launch::async, [this, out] { return run(out); }));
  }
  const std::string expected = run("alone", {"--no-cache"}).out;
  for (auto& result : runs) EXPECT_EQ(result.get().out, expected);
  EXPECT_EQ(pds({"verify", at("cache")}).status, 0);
}

TEST_F(RunCommand, FindsAndRecomputesDamagedCellsAndCacheEntries) {
  const std::string expected = run("out").out;
  EXPECT_EQ(pds({"verify", at("out"), at("cache")}).status, 0);
  fs::resize_file(dir / "out/cells/pds.w1.s1.json", 200);
  for (const auto& entry : fs::directory_iterator(dir / "cache")) {
    std::string bytes = read_file(entry.path() / "result");
    bytes[64] ^= 1;
    write_file(entry.path() / "result", bytes);
  }
  for (const auto& [folder, problem] :
       {std::pair{"out", "pds.w1.s1.json"}, {"cache", "checksum"}}) {
    const auto verdict = pds({"verify", at(folder)});
    EXPECT_EQ(verdict.status, 1);
    EXPECT_TRUE(contains(verdict.err, problem));
  }
  const auto again = run("out");
  EXPECT_TRUE(contains(again.err, "warning: computing the corpus again"));
  EXPECT_TRUE(contains(again.err, "warning: setting a damaged cell aside"));
  EXPECT_TRUE(contains(again.err, "warning: computing the scores again"));
  EXPECT_EQ(again.out, expected);
}

TEST_F(RunCommand, AFailedWriteLosesNoCell) {
  run("out", {"--only=ifv"});
  const auto failed = pds(run_arguments("out"), {"prlimit", "--fsize=1500"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_TRUE(contains(failed.err, "cannot write"));
  EXPECT_EQ(pds({"verify", at("out"), at("cache")}).status, 0);
  // The two of IFV, and that of the imported lists, which is small enough to be written.
  EXPECT_TRUE(contains(run("out").err, "3 of 9 cells are done already"));
}

TEST_F(RunCommand, WritesOnlyIntoItsOwnFolder) {
  fs::create_directory(dir / "thesis");
  dir.write("thesis/report.md", "mine");
  EXPECT_TRUE(contains(refusal("thesis"), "files that 'pds run' did not write"));
  EXPECT_EQ(pds({"report", at("thesis")}).status, 1);
  EXPECT_EQ(read_file(dir / "thesis/report.md"), "mine");
  EXPECT_TRUE(contains(refusal("pairs.tsv"), "not a folder"));
  EXPECT_TRUE(contains(refusal("."), "it holds the input"));
  EXPECT_TRUE(contains(refusal("thesis/out", {"--set=corpus.inputs=" + at("thesis")}),
                       "would be read as part of the corpus"));
  run("out", {"--only=ifv:1"});
  EXPECT_TRUE(contains(refusal("out", {"--set=name=other"}), "holds the results of 'e'"));
}

TEST_F(RunCommand, ADryRunListsTheStagesAndWritesNothing) {
  const std::string before = run("out", {"--dry-run"}).out;
  EXPECT_TRUE(before.starts_with("stage\tstate\tmemory_mb\ncorpus\tto compute\t"));
  EXPECT_FALSE(fs::exists(dir / "out") || fs::exists(dir / "cache"));
  run("out", {"--only=pds:1"});
  const std::string after = run("out", {"--dry-run"}).out;
  for (const auto* row : {"corpus\tcached", "pds:1\tcached", "pds:2\tto compute"}) {
    EXPECT_TRUE(contains(after, row));
  }
}

TEST_F(RunCommand, RefusesTooLittleMemoryBeforeAnyCellWithAnAmountThatWorks) {
#ifdef PDS_SANITIZED
  GTEST_SKIP() << "a sanitizer holds memory of its own";
#endif
  dir.write("pairs.tsv", "dog\tcat\t3\ncar\tbus\t2\ndog\tcar\t1\n");
  std::string text;
  for (const auto& line : random_sentences(1, {.words = 60, .sentences = 1500}))
    text += line + " dog/NOUN cat/NOUN car/NOUN bus/NOUN\n";
  dir.write("corpus.txt", text);
  run("prepared", {"--only=ifv:1"});
  // The second is spent on WordNet, before anything is known of the corpus.
  for (const std::string targets : {"vocabulary", "wordnet"}) {
    const std::string change = "--set=targets=" + targets;
    const std::string message = refusal(targets, {change, "--only=pds,cbow", "--memory=20M"});
    EXPECT_FALSE(fs::exists(dir / targets / "cells"));
    ASSERT_TRUE(contains(message, "give --memory ")) << message;
    const auto amount = message.find("give --memory ") + 14;
    run(targets, {change, "--only=pds,cbow", "--memory",
                  message.substr(amount, message.find('M', amount) + 1 - amount)});
  }
}

TEST_F(RunCommand, ShowsAndClearsTheCache) {
  run("out");
  EXPECT_TRUE(contains(pds({"cache", "--format=tsv"}).out, "\nscores\t2\t"));
  EXPECT_EQ(pds({"cache", "clear", "--format=tsv"}).out, "stage\tentries\tbytes\n");
  EXPECT_TRUE(fs::is_empty(dir / "cache"));
}

TEST_F(RunCommand, TakesAStoredCorpus) {
  ASSERT_EQ(pds({"corpus", "prepare", at("corpus.txt"), "-o", at("c.corpus"),
                 "--input-format=tokens", "--min-count=1"})
                .status,
            0);
  const std::string stored = "--set=corpus.inputs=" + at("c.corpus");
  run("out");
  EXPECT_TRUE(contains(run("out", {stored}).err, "9 of 9 cells are done already"));
  EXPECT_TRUE(contains(refusal("out", {stored, "--set=corpus.min_count=2"}), "with min_count 1"));
}

TEST_F(RunCommand, ScoresAListedPairUnderEitherWord) {
  const std::string forward = run("forward", {"--only=theirs"}).out;
  dir.write("lists.tsv", "w3\tw0\t0.9\nw6\tw3\t0.5\nw9\tw6\t0.7\nw12\tw9\t0.1\n");
  EXPECT_EQ(run("backward", {"--only=theirs"}).out, forward);
}

TEST_F(RunCommand, FindsAUselessImportBeforeTheOtherCells) {
  dir.write("lists.tsv", "/c/en/w0\t/c/en/w3\t0.9\n");
  EXPECT_TRUE(contains(refusal("out"), "none of its words is a target"));
  EXPECT_FALSE(fs::exists(dir / "out/cells/pds.w1.s1.json"));
}

TEST_F(RunCommand, ADryRunKnowsOfCachedStages) {
  run("first", {"--only=pds:1,cbow:2"});
  const std::string plan = run("second", {"--dry-run"}).out;
  for (const char* row : {"pds:1\tpartly cached", "pds:2\tto compute", "cbow:2\tpartly cached"}) {
    EXPECT_TRUE(contains(plan, row));
  }
}

}  // namespace
}  // namespace pds::test
