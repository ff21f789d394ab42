#include "experiments/runner/experiment.hpp"

#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class ExperimentFile : public ::testing::Test {
 protected:
  ExperimentFile() { dir.write("text.txt", "a b c\n"); }

  Experiment read_whole(const std::string& yaml, const std::vector<std::string>& set = {}) const {
    return read_experiment(dir.write("e.yaml", yaml), set);
  }
  /// `yaml` starts on line 3.
  Experiment read(const std::string& yaml, const std::vector<std::string>& set = {}) const {
    return read_whole("corpus: {inputs: [text.txt]}\nevaluations: {wordnet: {}}\n" + yaml, set);
  }
  std::string error(const std::string& yaml, const std::vector<std::string>& set = {}) const {
    return error_of([&] { read(yaml, set); });
  }
  static std::string names(const Experiment& experiment,
                           const std::vector<std::string>& only = {}) {
    std::string text;
    for (const auto* cell : select_cells(experiment, only)) {
      text += fmt::format("{}@{} ", cell_name(cell->id), cell->id.seed);
    }
    return text;
  }

  TempDir dir;
};

TEST_F(ExperimentFile, GivesWindowsAndSeedsOnlyToMethodsThatHaveThem) {
  EXPECT_EQ(names(read("windows: [1, 2]\nseeds: [5, 6]\nmethods:\n"
                       "  pds:\n  ifv: {}\n  own: {type: cbow, windows: [7], seed: 9}\n"
                       "  theirs: {type: neighbors, file: text.txt}\n")),
            "pds:1@5 pds:1@6 pds:2@5 pds:2@6 ifv:1@1 ifv:2@1 own:7@9 theirs@1 ");
  EXPECT_TRUE(contains(error("methods: {ifv: {seeds: [1, 2]}}"), "unknown key 'seed'"));
}

TEST_F(ExperimentFile, SweepsEveryList) {
  const auto experiment = read("methods: {pds: {contexts: [5, 6], lm: {order: [2, 3]}}}");
  EXPECT_EQ(names(experiment),
            "pds/contexts=5/lm.order=2:4@1 pds/contexts=5/lm.order=3:4@1 "
            "pds/contexts=6/lm.order=2:4@1 pds/contexts=6/lm.order=3:4@1 ");
  EXPECT_EQ(experiment.cells[2].method.changed,
            (std::map<std::string, std::string>{{"contexts", "6"}, {"lm.order", "2"}}));
}

TEST_F(ExperimentFile, SelectsCellsByMethodWindowAndSweptValue) {
  const auto experiment = read("windows: [1, 2]\nmethods: {ifv: {}, pds: {contexts: [5, 6]}}");
  EXPECT_EQ(names(experiment, {"ifv"}), "ifv:1@1 ifv:2@1 ");
  EXPECT_EQ(names(experiment, {"pds:2,ifv:1"}), "ifv:1@1 pds/contexts=5:2@1 pds/contexts=6:2@1 ");
  EXPECT_EQ(names(experiment, {"pds/contexts=6:1", "pds/contexts=6:1"}), "pds/contexts=6:1@1 ");
  EXPECT_TRUE(contains(error_of([&] { names(experiment, {"ivf:2"}); }), "did you mean 'ifv:2'?"));
}

TEST_F(ExperimentFile, AppliesAssignments) {
  const auto experiment = read("windows: [1]\nmethods: {pds: {lm: {prune: none}}}",
                               {"windows=[3]", "methods.pds.lm.prune=0,0,1", "corpus.min_count=7"});
  EXPECT_EQ(names(experiment), "pds:3@1 ");
  EXPECT_EQ(experiment.cells[0].method.changed.at("lm.prune"), "0,0,1");
  EXPECT_EQ(experiment.corpus.min_count, 7);
  EXPECT_TRUE(contains(error("", {"corpus.encoding=utf-9"}), "encoding: unknown encoding"));
  EXPECT_THROW(read("methods: {pds: {}}", {"methods.pds.context=5"}), UsageError);
}

TEST_F(ExperimentFile, ReadsWindowsFilesAnchorsAndVariables) {
  const auto experiment = read_whole(
      "\xEF\xBB\xBF"
      "corpus: {inputs: '${PDS_UNSET_NAME:-text}.*', format: Tokens}\r\n"
      "notes: costs ${5}\r\nevaluations: {wordnet: {pos: verb}}\r\nmethods:\r\n"
      "  cbow: &small {dimensions: 8}\r\n  skip: {<<: *small, negatives: 2}");
  EXPECT_EQ(experiment.corpus_files, std::vector{dir / "text.txt"});
  EXPECT_EQ(experiment.corpus.format, InputFormat::kTokens);
  EXPECT_EQ(experiment.description.name, "e");
  EXPECT_EQ(experiment.description.notes, "costs ${5}");
  EXPECT_TRUE(contains(experiment.evaluations.tasks.at(0).task->describe(), " pos=VERB at=1"));
  EXPECT_EQ(experiment.cells[1].method.changed.at("dimensions"), "8");
}

TEST_F(ExperimentFile, NamesTheLineAndTheRemedyOfEachMistake) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"method: {}", "e.yaml:3: unknown key 'method'; did you mean 'methods'?"},
      {"methods:\n  pds:\n    lm: {prun: none}",
       ":5: unknown key 'lm.prun'; did you mean 'lm.prune'?"},
      {"methods:\n  pds: {}\n  pds: {}", ":5: the key 'pds' was given on line 4 already"},
      {"methods:\n  psd: {}", ":4: type: unknown method 'psd'; did you mean 'pds'?"},
      {"methods:\n\tpds: {}", ":4: not valid YAML"},
      {"methods: {pds: {lm: {prune: 0,0,1}}}", "put the value in quotes"},
      {"methods: {pds: {lm: {prune: [0, 0, 1]}}}", "a list sweeps its values"},
      {"methods: {pds: {window: 1, windows: [2]}}", "give 'window' or 'windows', not both"},
      {"methods: {vectors: {}}", ":3: the key 'file' is missing"},
      {"methods: {vectors: {file: '${PDS_UNSET_NAME}'}}", "PDS_UNSET_NAME is not set"},
      {"methods:\u00A0\n  pds: {}", "no-break spaces"},
      {"methods: [pds]", ":3: methods: expected keys with values"},
      {"windows: 1, 2", ":3: windows: write a list as [1, 2, 3]"},
      {"windows: [20]\nmethods: {pds: {}}", "from 1 to 15, not '20'"},
      {"", "the key 'methods' is missing"},
  };
  for (const auto& [yaml, message] : mistakes) EXPECT_TRUE(contains(error(yaml), message));
}

TEST_F(ExperimentFile, NeedsEveryFileButAnOptionalOne) {
  const std::string methods = "methods: {ifv: {}}";
  EXPECT_TRUE(contains(error(methods, {"corpus.inputs=absent.txt"}), "absent.txt"));
  EXPECT_TRUE(contains(error(methods, {"evaluations.x.file=absent.txt"}), "no file absent.txt"));
  EXPECT_EQ(
      error(methods, {"evaluations.x.file=${PDS_UNSET_NAME}/x", "evaluations.x.optional=true"}),
      "no error");
}

TEST_F(ExperimentFile, RefusesWhatIsPastTheLimits) {
  EXPECT_TRUE(contains(error("notes: &a [*a]"), "inside its own anchor"));
  std::string aliases = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 30; ++i) aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_TRUE(contains(error(aliases), "with aliases expanded"));
  std::string list = "[1";
  for (int i = 2; i <= 100; ++i) list += fmt::format(", {}", i);
  const auto methods = fmt::format("methods:\n  cbow: {{passes: {0}], windows: {0}]}}\n", list);
  EXPECT_EQ(read(methods).cells.size(), 10'000);
  EXPECT_TRUE(contains(error(methods + "  ifv: {}"), ":5: more than the limit of 10000 cells"));
}

TEST_F(ExperimentFile, TheShippedOnesAreSoundAndHaveTheFiveMethods) {
  const std::string text = (dir / "text.txt").string();
  for (const std::string name : {"quickstart", "open-100m", "paper-rcv1"}) {
    const std::vector<std::string> set = {"corpus.inputs=" + text, "evaluations={wordnet: {}}"};
    const auto experiment = read_experiment(source_path("experiments/" + name + ".yaml"), set);
    EXPECT_EQ(experiment.description.name, name);
    EXPECT_EQ(names(experiment, {"pds:4,ifv:4,cfv:4,cbow:4,skip:4"}),
              "pds:4@1 ifv:4@1 cfv:4@1 cbow:4@1 skip:4@1 ");
  }
}

}  // namespace
}  // namespace pds::test
