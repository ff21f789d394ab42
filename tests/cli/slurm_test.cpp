#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Stand-ins for Slurm's commands keep each job as queue/NUMBER, and the tests run those by hand.
/// scripts/check-slurm uses the real ones.
class SlurmCommand : public ::testing::Test {
 protected:
  SlurmCommand() {
    std::string text;
    for (const auto& line : random_sentences(1, {.words = 60, .sentences = 400}))
      text += line + '\n';
    dir.write("corpus.txt", text);
    dir.write("pairs.tsv", "w0\tw3\t1\nw3\tw6\t4\nw6\tw9\t2\nw9\tw12\t5\nw0\tw15\t3\n");
    dir.write("e.yaml",
              "corpus: {inputs: [corpus.txt], format: tokens, min_count: 1}\n"
              "targets: vocabulary\nmethods:\n"
              "  pds: {window: 2, contexts: [10, 100]}\n  ifv: {}\n  cbow: {dimensions: 16}\n"
              "evaluations: {pairs: {file: pairs.tsv, pos: NOUN}}\n");
    fs::create_directory(dir / "bin");
    fs::create_directory(dir / "queue");
    stand_in(
        "sbatch",
        "n=1; while [ -e queue/$n ]; do n=$((n + 1)); done\n"
        "[ -e refuse$n ] && echo 'sbatch: error: too much memory' >&2 && exit 1\n"
        "cat >queue/$n; printf '%s\\n' \"$@\" >queue/$n.options; echo \"$n$(cat cluster 2>&-)\"");
    stand_in("squeue", "echo \"$@\" >asked; cat queued 2>/dev/null; true");
    stand_in("scancel", "echo \"$@\" >cancelled");
  }

  void stand_in(const std::string& name, const std::string& body) const {
    fs::permissions(dir.write("bin/" + name, "#!/bin/sh\n" + body + '\n'), fs::perms::owner_all);
  }
  ProgramResult in_folder(Words command, std::string_view input = "") const {
    command.insert(command.begin(),
                   {"env", "-C", dir.path(), "PDS_CACHE=cache",
                    fmt::format("PATH={}:{}", (dir / "bin").string(), std::getenv("PATH"))});
    return run_command(command, input);
  }
  ProgramResult pds(Words arguments, const Words& more = {}) const {
    arguments.insert(arguments.begin(), pds_program());
    arguments.insert(arguments.end(), more.begin(), more.end());
    return in_folder(arguments);
  }
  std::string job(int number, std::string_view suffix = "") const {
    return read_file(dir / fmt::format("queue/{}{}", number, suffix));
  }

  /// Empties the queue by running its tasks, all but `lost`, and returns their names. What the last
  /// one gave is in `last`.
  Words work(std::string_view lost = "") {
    Words names;
    for (int number = 1; fs::exists(dir / fmt::format("queue/{}", number)); ++number) {
      const std::string script = job(number);
      const std::string list = script.substr(script.find("tasks=(") + 7);
      for (int index = 0; const auto name : split({list.data(), list.find(')')}, ' ')) {
        const std::string variable = fmt::format("SLURM_ARRAY_TASK_ID={}", index++);
        if (names.emplace_back(name) == lost) continue;
        EXPECT_EQ(last.status, 0) << last.err;
        last = run_command({"env", variable, "SLURM_CPUS_PER_TASK=2", "bash"}, script);
      }
      fs::remove(dir / fmt::format("queue/{}", number));
    }
    return names;
  }

  TempDir dir;
  ProgramResult last{0};
  const Words run = {"run", "e.yaml", "--threads=1", "--format=tsv"};
  const Words build = {"build", "corpus.txt", "--input-format=tokens", "--set=cbow.dimensions=8",
                       "--set=cbow.passes=1"};
};

TEST_F(SlurmCommand, RunSubmitsWhatIsMissingAndGivesOneMachinesResults) {
  const std::string alone = pds(run, {"--out=alone", "--no-cache"}).out;
  const ProgramResult first = pds(run, {"--slurm"});
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_TRUE(first.out.starts_with("job\tstage\ttasks\tmemory_mb\n1\tcorpus\t1\t")) << first.out;
  Words tasks = work("cells/ifv.w2.s1");
  EXPECT_EQ(std::ranges::count_if(tasks, [](auto& task) { return task.starts_with("models/"); }),
            2);
  EXPECT_EQ(tasks.size(), 8);
  EXPECT_TRUE(contains(std::exchange(last, {0}).err, "1 of 4 cells are missing"));
  EXPECT_TRUE(contains(read_file(dir / "runs/e/results.tsv"), "\ncbow\t"));

  pds(run, {"--slurm"});
  EXPECT_EQ(work(), (Words{"cells/ifv.w2.s1", "report"}));
  EXPECT_EQ(last.status, 0) << last.err;
  EXPECT_EQ(read_file(dir / "runs/e/results.tsv"), alone);
  EXPECT_EQ(pds(run, {"--slurm"}).out, alone);
  EXPECT_EQ(work(), Words{});
}

TEST_F(SlurmCommand, EarlierResultsStayWholeUntilTheLastCellIsDone) {
  const std::string before = pds(run).out;
  const Words change = {"--set=methods.pds.temperature=4", "--slurm"};
  pds(run, change);
  const Words tasks = work();
  ASSERT_EQ(tasks.size(), 3);
  const std::string changed = read_file(dir / "runs/e/results.tsv");
  EXPECT_EQ(changed, pds(run, {change[0], "--out=alone"}).out);
  EXPECT_NE(changed, before);

  pds(run, {"--set=methods.pds.temperature=9", "--slurm"});
  work(tasks[0]);
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(pds({"report", "runs/e", "--format=tsv"}).out, changed);
}

TEST_F(SlurmCommand, BuildGivesTheSameBytesInAnyNumberOfShares) {
  ASSERT_EQ(pds(build, {"-o", "alone", "--threads=1"}).status, 0);
  pds(build, {"-o", "3", "--slurm", "--shares=3"});
  const Words tasks = work("profiles/1");
  EXPECT_EQ(std::ranges::count(tasks, "models/cbow"), 1);
  EXPECT_EQ(tasks.size(), 13);
  EXPECT_TRUE(contains(std::exchange(last, {0}).err, "1 of 3 shares of the profiles are missing"));
  pds(build, {"-o", "3", "--slurm", "--shares=3"});
  EXPECT_EQ(work(), (Words{"profiles/1", "thesaurus"}));
  pds(build, {"-o", "1", "--slurm", "--shares=1"});
  work();
  for (const char* folder : {"1", "3"})
    EXPECT_EQ(in_folder({"diff", "-r", "-x", ".pds-jobs", "alone", folder}).status, 0) << folder;
}

TEST_F(SlurmCommand, RawTextIsPreparedAndCountedInSharesAndItsTermsAreFoundOnce) {
  std::string text;
  const char* things[] = {"bank", "firm", "ship", "farm", "mill"};
  for (int i = 0; i < 3000; ++i) {
    text += fmt::format("The {} {} the {} on the stock market in {}.\n\n", things[i % 5],
                        i % 3 == 0 ? "bought" : "sold", things[i % 4], 1900 + i % 97);
  }
  dir.write("raw.txt", text);
  const Words raw = {"build", "raw.txt", "--method=pds", "--terms=auto", "-o"};
  ASSERT_TRUE(contains(pds(raw, {"alone"}).err, "terms: 1 of"));
  for (const char* lost : {"text/1", "counts/0"}) {
    pds(raw, {"spread", "--slurm", "--shares=2"});
    EXPECT_EQ(work(lost), (Words{"text/0", "text/1", "corpus", "counts/0", "counts/1", "models/pds",
                                 "profiles/0", "profiles/1", "thesaurus"}));
    EXPECT_TRUE(contains(last.err, "terms: from the cache"));
    EXPECT_EQ(in_folder({"diff", "-r", "-x", ".pds-jobs", "alone", "spread"}).status, 0) << lost;
  }

  // A stored corpus leaves its first task only the terms.
  ASSERT_EQ(pds({"corpus", "prepare", "raw.txt", "-o", "raw.corpus"}).status, 0);
  pds({"build", "raw.corpus", "--method=ifv", "--terms=auto", "-o", "stored", "--slurm"});
  EXPECT_FALSE(fs::exists(dir / "stored/.pds-build"));
  EXPECT_EQ(work(), (Words{"corpus", "thesaurus"}));
  EXPECT_TRUE(contains(last.err, "terms: from the cache"));
}

TEST_F(SlurmCommand, DryRunWritesNothingAndPrintsWhatWouldBeSubmitted) {
  const ProgramResult printed = pds(
      run, {"--slurm", "-p", "long", "--dry-run", "--out", "o", "--comment=a b", "--", "-o", "x"});
  ASSERT_EQ(printed.status, 0) << printed.err;
  EXPECT_FALSE(fs::exists(dir / "o") || fs::exists(dir / "cache") || fs::exists(dir / "queue/1"));
  ASSERT_EQ(in_folder({"bash"}, printed.out).status, 0);
  EXPECT_TRUE(job(1, ".options").ends_with("\n-p\nlong\n--comment=a b\n-o\nx\n"));
  EXPECT_TRUE(job(2, ".options").ends_with("\n--dependency=afterok:1\n"));
  EXPECT_TRUE(contains(printed.out, "afterany:"));
  fs::rename(dir / "queue", dir / "printed");
  fs::create_directory(dir / "queue");
  pds(run, {"--out", "o", "--slurm", "-p", "long", "--comment=a b", "--", "-o", "x"});
  EXPECT_EQ(in_folder({"diff", "-r", "printed", "queue"}).status, 0);
}

TEST_F(SlurmCommand, AllJobsGoToTheClusterThatTookTheFirstAndAreAddressedThere) {
  dir.write("cluster", ";dusk");
  const Words anywhere = {"--slurm", "--clusters=dawn,dusk"};
  const char* second = "\n--clusters=dawn,dusk\n--clusters=dusk\n--dependency=afterok:1\n";
  ASSERT_EQ(in_folder({"bash"}, pds(run, {anywhere[0], anywhere[1], "--dry-run"}).out).status, 0);
  EXPECT_TRUE(job(2, ".options").ends_with(second)) << job(2, ".options");
  fs::remove_all(dir / "queue");
  fs::create_directory(dir / "queue");

  dir.write("refuse3", "");
  pds(run, anywhere);
  EXPECT_TRUE(job(2, ".options").ends_with(second)) << job(2, ".options");
  EXPECT_EQ(read_file(dir / "cancelled"), "--clusters=dusk 1 2\n");
  dir.write("queued", "CLUSTER: dusk\n2\n");
  EXPECT_TRUE(contains(pds(run, {"--slurm"}).err, "'scancel --clusters=dusk 2'"));
  EXPECT_TRUE(read_file(dir / "asked").ends_with(" --clusters=dusk\n"));
}

TEST_F(SlurmCommand, NamesStayText) {
  const std::string name =
      "a b'\"$(touch x)`touch x`;%j \xc3\xa9\r\nJOB\n#SBATCH --hold\ntouch x\n";
  fs::rename(dir / "corpus.txt", dir / (name + "\\.txt"));
  const ProgramResult printed =
      pds({"build", name + "\\.txt", "--input-format=tokens", "--method=ifv", "-o", name,
           "--shares=1", "--slurm", "--comment", name, "--dry-run"});
  ASSERT_EQ(in_folder({"bash"}, printed.out).status, 0) << printed.err;
  EXPECT_TRUE(job(1, ".options").ends_with("\n--comment\n" + name + '\n'));
  EXPECT_TRUE(contains(job(1, ".options"), ";%%j "));
  EXPECT_FALSE(contains(job(1), "\n#SBATCH --hold"));
  EXPECT_EQ(work(), (Words{"corpus", "thesaurus"}));
  EXPECT_EQ(pds({"similar", name, "w1"}).status, 0) << last.err;
  EXPECT_FALSE(fs::exists(dir / "x"));
}

TEST_F(SlurmCommand, MemoryFollowsTheWorkUnlessItIsGiven) {
  fs::resize_file(dir / "corpus.txt", 50 << 20);
  const Words cells = {"run", "e.yaml", "--format=tsv", "--set=methods.pds.window=9"};
  EXPECT_TRUE(contains(pds(cells, {"--slurm"}).out, "\tcells\t2\t"));
  EXPECT_TRUE(contains(pds(cells, {"--memory=3G", "--slurm"}).out, "\tcells\t4\t3072\n"));
  EXPECT_FALSE(contains(pds(cells, {"--slurm", "--mem-per-cpu", "1G", "--dry-run"}).out, "--mem="));
  const ProgramResult task = run_command({"env", "SLURM_MEM_PER_NODE=20", "bash"}, job(1));
  EXPECT_TRUE(contains(task.err, "the limit is 20"));
}

TEST_F(SlurmCommand, SaysWhyItSubmitsNothing) {
  dir.write("refuse3", "");
  EXPECT_TRUE(contains(pds(run, {"--slurm"}).err, "too much memory"));
  EXPECT_EQ(read_file(dir / "cancelled"), "1 2\n");
  dir.write("queued", "2\n77\n");
  EXPECT_TRUE(contains(pds(run, {"--slurm"}).err, "'scancel 2'"));
  EXPECT_TRUE(contains(in_folder({"PATH=/nowhere", pds_program(), "run", "e.yaml", "--slurm"}).err,
                       "sbatch cannot be started"));
  EXPECT_TRUE(contains(pds(run, {"--slurm", "--no-cache"}).err, "leave --no-cache out"));
  EXPECT_TRUE(contains(pds(run, {"--slurm", "-a", "1-2"}).err, "leave -a out"));
  EXPECT_TRUE(contains(pds(run, {"--slurm", "--exclusive", "e.yaml"}).err, "may be an input"));
  EXPECT_TRUE(contains(pds(run, {"--slurm=--time=5"}).err, "--slurm takes no value"));
  EXPECT_TRUE(contains(pds(run, {"--time=5", "--slurm"}).err, "unknown option '--time"));
  EXPECT_TRUE(contains(pds({"build", "-", "-o", "t", "--slurm"}).err, "save the text as a file"));
  EXPECT_TRUE(contains(pds(build, {"-o", "t", "--dry-run"}).err, "goes with --slurm"));
  EXPECT_TRUE(contains(pds(build, {"-o", "bin", "--slurm"}).err, "is not a pds thesaurus"));
}

}  // namespace
}  // namespace pds::test
