// Cells, and the report made of them.

#include "report/report.hpp"

#include "base/error.hpp"
#include "report/escape.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

using test::contains;
using test::error_of;
using test::read_file;

constexpr std::size_t kWords = 20;

/// A cell in which the first `hits` verbs have five neighbours, the first of them a synonym.
Cell made_up_cell(const CellId& id, std::size_t hits) {
  Cell cell{.id = id,
            .type = id.method,
            .settings = {{"contexts", "100"}},
            .corpus = {0xabc, 1'234'567, 1000, 500},
            .commit = "0123abc",
            .seconds = 130,
            .cpu_seconds = 61,
            .peak_memory = 3 << 20};
  WordNetResult verbs{.pos = "VERB", .targets = 50, .at = {1, 5}};
  for (std::size_t i = 0; i < kWords; ++i) {
    WordResult word{fmt::format("verb {}", i), i < 5 ? 2000U : 150U};
    word.ranked.assign(5, i < hits ? Relation::kNeighbor : Relation::kNone);
    if (i < hits) word.ranked[0] = Relation::kSynonym;
    verbs.words.push_back(word);
  }
  verbs.examples = {{"buy", {{"purchase", Relation::kSynonym}, {"sell", Relation::kNone}}}};
  cell.scores.wordnet = {verbs};
  cell.scores.pairs = {{"verbsim", 100, {"VERB", {1, 2, 3, 4}, {1, 3, 2, 0}, {1, 1, 2, 0}}}};
  return cell;
}

Results results_of(std::vector<Cell> cells) {
  Results results{{.name = "trial"}, std::move(cells)};
  for (const Cell& cell : results.cells) results.experiment.expected.push_back(cell.id);
  return results;
}

Results two_methods() {
  return results_of({made_up_cell({"pds", 1}, 10), made_up_cell({"pds", 2}, 16),
                     made_up_cell({"ifv", 1}, 4), made_up_cell({"ifv", 2}, 2)});
}

class Report : public testing::Test {
 protected:
  std::string file(std::string_view name) const { return read_file(folder / name); }
  const test::TempDir folder;
};

TEST_F(Report, ACellComesBackFromItsFile) {
  Cell cell = made_up_cell({"../A b", std::nullopt, 7}, 3);
  cell.notes = {"a \"note\""};
  cell.scores.wordnet[0].words[0].ranked.clear();
  cell.scores.substitution = {{"lexsub", "in-context", 5, 2, {0.0001, 1, 0.4321}}};
  cell.scores.not_run = {{"simlex", "fetch it"}};
  const auto path = cell_path(folder.path(), cell.id);
  EXPECT_EQ(path.parent_path(), folder / "cells");
  EXPECT_NE(path, cell_path(folder.path(), {"../a b", std::nullopt, 7}));
  write_cell(path, cell);
  EXPECT_EQ(read_results(folder.path()).cells, std::vector{cell});
  EXPECT_TRUE(contains(read_file(path), "\"VERB neighbors P@5 0.1000\""));
}

TEST_F(Report, PublishedResultsAreWrittenAgainByteForByte) {
  const auto published = test::source_path("experiments/results/open-100m-pretrained");
  const Results results = read_results(published);
  ASSERT_EQ(results.cells.size(), 3);
  for (const Cell& cell : results.cells) {
    write_cell(folder / "cell.json", cell);
    EXPECT_TRUE(file("cell.json") == read_file(cell_path(published, cell.id))) << cell.id.method;
  }
  write_description(folder.path(), results.experiment);
  EXPECT_EQ(file(kDescriptionFile), read_file(published / kDescriptionFile));
}

TEST_F(Report, ABadCellFileIsNamed) {
  write_cell(folder / "cell.json", made_up_cell({"pds", 1}, 3));
  const std::string whole = file("cell.json");
  const auto refusal = [&](std::string_view text) {
    return error_of([&] { read_cell(folder.write("bad.json", text)); });
  };
  const auto changed = [&](std::string_view from, std::string_view to) {
    return std::string(whole).replace(whole.find(from), from.size(), to);
  };
  EXPECT_TRUE(contains(refusal(whole.substr(0, 500)), "bad.json: not a whole pds cell"));
  EXPECT_TRUE(contains(refusal(""), "not a whole pds cell"));
  const auto nested = [](std::size_t levels) {
    return std::string(levels, '[') + std::string(levels, ']');
  };
  EXPECT_TRUE(contains(refusal(nested(16)), "it is of another kind"));
  EXPECT_TRUE(contains(refusal(nested(17)), "nested deeper than the limit of 16 levels"));
  std::filesystem::resize_file(folder / "cell.json", 64 << 20);
  EXPECT_EQ(error_of([&] { read_cell(folder / "cell.json"); }), "no error");
  std::filesystem::resize_file(folder / "cell.json", (64 << 20) + 1);
  EXPECT_TRUE(contains(error_of([&] { read_cell(folder / "cell.json"); }), "the limit of 64 MB"));
  EXPECT_TRUE(contains(refusal(changed("Snnnn", "Snn.n")), "its checksum is wrong"));
  EXPECT_EQ(refusal(changed("\n", "\r\n  ")), "no error");
  EXPECT_TRUE(contains(refusal(changed("1 3 2 0", "1 9 2 0")), "out of range"));
  EXPECT_TRUE(contains(refusal(changed("\"version\": 1", "\"version\": 2")), "a newer pds"));
}

TEST_F(Report, ComparesCorrelationsOnThePairsThatAllCover) {
  // On its own pairs the second seems better, and on those same pairs it is worse.
  Cell wide = made_up_cell({"pds", 1}, 10);
  Cell narrow = made_up_cell({"vectors", std::nullopt}, 10);
  const Ranks gold = {1, 2, 3, 4, 5, 6};
  wide.scores.pairs = {{"rated", 100, {"VERB", gold, {3, 4, 5, 6, 2, 1}, {3, 4, 5, 6, 2, 1}}}};
  narrow.scores.pairs = {{"rated", 100, {"VERB", gold, {1, 3, 2, 4, 0, 0}, {1, 3, 2, 4, 0, 0}}}};
  Cell tiny = made_up_cell({"tiny", std::nullopt}, 10);
  tiny.scores.pairs = {{"rated", 100, {"VERB", gold, {0, 0, 0, 0, 1, 2}, {0, 0, 0, 0, 1, 2}}}};
  write_report(results_of({wide, narrow, tiny}), folder.path());
  EXPECT_TRUE(contains(file("report.md"), "tiny shares too few pairs"));
  EXPECT_TRUE(contains(file("results.tsv"), "pds\t1\tVERB\trated\tspearman\t1\t4\n"));
  EXPECT_TRUE(contains(file("results.tsv"), "rated\tspearman:own\t-0.4285714\t6\n"));
  EXPECT_TRUE(contains(file("report.md"), "compared on the 4 pairs that all of them cover"));
  const std::string tables = file("tables.tex");
  const std::string summary = tables.substr(0, tables.find("tab:summary"));
  EXPECT_TRUE(contains(summary, "rated (n = 4)"));
  EXPECT_TRUE(contains(summary, "\\textbf{1.000}"));
  EXPECT_TRUE(contains(summary, "0.800"));
}

TEST_F(Report, ComparesTheMethodsAtTheirBestWindows) {
  write_report(two_methods(), folder.path());
  EXPECT_TRUE(file("results.tsv").starts_with("method\twindow\tpos\ttask\tmetric\tvalue\tn\n"));
  EXPECT_TRUE(contains(file("results.tsv"), "pds\t2\tVERB\tneighbors\tP@5\t0.8\t20\n"));
  EXPECT_TRUE(contains(file("results.tsv"), "ifv\t1\tVERB\tverbsim\tspearman\t0.5\t3\n"));
  EXPECT_TRUE(contains(file("words.tsv"), "pds\t1\t1\tVERB\tverb 0\t2000\t1\t0.2\t1\t1\n"));
  EXPECT_TRUE(contains(file("significance.tsv"), "\tpds:2\t-0.6\t"));

  const std::string page = file("report.md");
  EXPECT_TRUE(contains(page, "| pds | W-2 | **0.160** | **0.800** |"));
  EXPECT_TRUE(contains(page, "| ifv | W-1 | ▼ 0.040 | ▼ 0.200 |"));
  EXPECT_TRUE(contains(page, "| pds | W-2 | **0.733** | **1.000** |"));  // By frequency.
  EXPECT_TRUE(contains(page, "| W-4 | 107 | 0.616 | 0.625 |"));
  EXPECT_TRUE(contains(page, "| ifv | W-1 | **purchase** | sell |"));
  EXPECT_TRUE(contains(page, "| pds | W-2 | 1 min 01 s | 2 min 10 s | 1 |"));
  EXPECT_TRUE(contains(file("figures/verbs.svg"), "ifv, window 2: 0.100"));
  EXPECT_TRUE(contains(file("tables.tex"), "pds & W-2 & \\textbf{0.160} & \\textbf{0.800}"));
  for (const char* reference : {"src=", "href=\"http", "url(", "<link", "<script"}) {
    EXPECT_FALSE(contains(file("report.html"), reference));
  }
}

TEST_F(Report, MethodsThatSawOtherTextHaveABestOfTheirOwn) {
  Results results = two_methods();
  results.cells.push_back(made_up_cell({"outside", 1}, 20));
  results.cells.back().saw_other_text = true;
  write_report(results, folder.path());
  for (const char* row : {"| pds | W-2 | **0.160** | **0.800** |",  // In the summary.
                          "| pds | W-2 | **0.733** | **1.000** |",  // By frequency.
                          "| outside † | W-1 | **1.000** | **1.000** |"})
    EXPECT_TRUE(contains(file("report.md"), row)) << row;
}

TEST_F(Report, TestsAgainstTheChosenMethodWithHolmsCorrection) {
  Results results = two_methods();
  results.cells.push_back(made_up_cell({"cfv", 1}, 8));
  write_report(results, folder.path(), "ifv");
  // Four words of twenty differ: p = 0.042, the larger of the two, which Holm leaves as it is.
  EXPECT_TRUE(contains(file("report.md"), "| cfv | W-1 | ▲ +0.200 <sub>p = 0.042</sub>"));
  results.cells.push_back(made_up_cell({"skip", 1}, 4));
  write_report(results, folder.path(), "ifv");
  EXPECT_TRUE(contains(file("report.md"), "| cfv | W-1 | +0.200 <sub>p = 0.084</sub>"));
  EXPECT_TRUE(contains(error_of([&] { write_report(results, folder.path(), "x"); }), "pds, ifv"));
}

TEST_F(Report, SeedsGiveAMeanAndASpread) {
  write_report(results_of({made_up_cell({"pds", 1, 1}, 8), made_up_cell({"pds", 1, 2}, 10),
                           made_up_cell({"pds", 1, 3}, 12)}),
               folder.path());
  EXPECT_TRUE(contains(file("results.tsv"),
                       "neighbors\tP@5\t0.5\t20\npds\t1\tVERB\tneighbors\tP@5:sd\t0.1\t3\n"));
  EXPECT_TRUE(contains(file("report.html"), "0.500 ± 0.100"));
}

TEST_F(Report, NamesWhatIsMissingUndefinedOrNotComparable) {
  Results results = two_methods();
  results.experiment.expected.push_back({"cbow", 5});
  results.cells[2].scores.pairs[0].ranks.all = {1, 1, 1, 0};
  results.cells[2].scores.wordnet[0].words[0].word = "another";
  results.cells[3].corpus.fingerprint = 1;
  results.cells[3].scores.not_run = {{"simverb", "fetch it"}};
  write_report(results, folder.path());
  for (const char* caveat :
       {"Missing 1 of 5 cells: cbow:5.", "simverb was not run: fetch it.",
        "For ifv:1, verbsim spearman is undefined: the method scores all covered pairs alike.",
        "another corpus than pds W-2: ifv:2.", "so not tested against it: ifv:1."}) {
    EXPECT_TRUE(contains(file("report.html"), caveat));
  }
  EXPECT_TRUE(contains(file("results.tsv"), "ifv\t1\tVERB\tverbsim\tspearman\tNA\t3\n"));
  EXPECT_TRUE(contains(file("report.md"), "| ifv | W-1 | 0.040 | 0.200 | undefined |"));

  results.cells.clear();
  write_report(results, folder.path());
  EXPECT_TRUE(contains(file("report.md"), "Missing 5 of 5 cells: pds:1, pds:2,"));
}

TEST_F(Report, RankersAreTestedAgainstTheReferenceInContext) {
  Results results = results_of({{.id = {"pds", 4}}, {.id = {"skip", 4}}});
  results.cells[0].scores.substitution = {{"lexsub", "lm", 1, 0, {0.4, 0.5, 0.6}},
                                          {"lexsub", "in-context", 1, 0, {0.5, 0.7, 0.9}}};
  results.cells[1].scores.substitution = {{"lexsub", "cosine", 1, 0, {0.5, 0.7, 0.6}}};
  write_report(results, folder.path());
  EXPECT_TRUE(contains(file("results.tsv"), "pds\t4\tALL\tlexsub\tGAP:lm\t0.5\t3\n"));
  EXPECT_TRUE(contains(file("report.md"), "−0.200 <sub>p = 0.15</sub>"));
  EXPECT_TRUE(contains(file("report.md"), "| skip | W-4 | cosine | 3 | 0.600"));
}

TEST_F(Report, ManyCurvesAreSpreadOverFigures) {
  std::vector<Cell> cells;
  for (const char* method : {"a", "b", "c", "d", "e", "f", "g", "pds"}) {
    for (const int window : {1, 2}) cells.push_back(made_up_cell({method, window}, window));
  }
  cells.push_back(made_up_cell({"one-window", 2}, 5));
  write_report(results_of(cells), folder.path());
  EXPECT_TRUE(contains(file("figures/verbs-2.svg"), ">pds, window 1"));
  EXPECT_TRUE(contains(file("figures/verbs-2.svg"), ">g, window 1"));
  EXPECT_TRUE(contains(file("figures/verbs-2.svg"), ">one-window, window 2: 0.250"));
  for (const Cell& cell : cells) {
    EXPECT_TRUE(contains(file("report.md"), "| " + cell.id.method + " | W-2 | **purchase** |"));
  }
  EXPECT_TRUE(contains(file("figures/ranking.svg"), "one-window W-2"));
}

TEST_F(Report, TextStaysText) {
  const std::string text = "=1+1<script>a&b 100% a|b";
  Results results = results_of(
      {made_up_cell({text, 1}, 3), made_up_cell({text, 2}, 4), made_up_cell({"ifv", 1}, 5)});
  results.experiment = {text, text, results.experiment.expected, {{text, text}}};
  for (Cell& cell : results.cells) {
    cell.type = cell.commit = cell.scores.pairs[0].task = text;
    cell.notes = {text};
    WordNetResult& verbs = cell.scores.wordnet[0];
    verbs.words[0].word = verbs.examples[0].word = verbs.examples[0].neighbors[0].word = text;
  }
  write_report(results, folder.path());
  for (const char* name : {"report.html", "figures/verbs.svg", "figures/ranking.svg"}) {
    EXPECT_TRUE(contains(file(name), "=1+1&lt;script&gt;a&amp;b 100% a|b")) << name;
  }
  for (const char* name : {"report.html", "figures/verbs.svg", "report.md", "tables.tex"}) {
    EXPECT_FALSE(contains(file(name), "<script")) << name;
    EXPECT_FALSE(contains(file(name), "a&b")) << name;
  }
  EXPECT_TRUE(contains(file("report.md"), "| =1+1&lt;script&gt;a&amp;b 100% a\\|b | W-2 |"));
  EXPECT_TRUE(contains(file("tables.tex"), "\\textgreater{}a\\&b 100\\% a\\textbar{}b & W-2"));
  for (const char* name : {"results.tsv", "words.tsv", "significance.tsv"}) {
    EXPECT_TRUE(contains(file(name), "\n'=1+1")) << name;
    EXPECT_FALSE(contains(file(name), "\t=")) << name;
  }
}

TEST(Escaping, CoversWhatStartsMarkup) {
  EXPECT_EQ(report::escape_markdown("1. *a*\n[b](c)"), "1\\. \\*a\\* \\[b\\](c)");
  EXPECT_EQ(report::escape_markdown("- `a`"), "\\- \\`a\\`");
  EXPECT_EQ(report::escape_markdown("0.5"), "0.5");
  EXPECT_EQ(report::escape_latex("[\\input{a_b}"), "{[}\\textbackslash{}input\\{a\\_b\\}");
  EXPECT_EQ(report::escape_xml("\"a\x01"), "&quot;a ");
  EXPECT_EQ(report::escape_xml("a\uFFFE\uFFFF\U0001FFFF"), "a\uFFFD\uFFFD\U0001FFFF");
}

TEST_F(Report, ANewTasksMeasuresReachEveryOutput) {
  const auto store = [&](const CellId& id, const std::vector<double>& errors, double area) {
    Cell cell{.id = id};
    cell.scores.measures = {
        {.id = {"NOUN", "mine", "error"}, .values = errors, .lower_is_better = true},
        {.id = {"NOUN", "mine", "AUC"}, .values = {area}, .count = 40},
        {.id = {"NOUN", "mine", "rho"}, .gold = {1, 2, 3}, .ranks = {1, 3, 2}}};
    write_cell(cell_path(folder.path(), id), cell);
    EXPECT_EQ(read_cell(cell_path(folder.path(), id)), cell);
  };
  store({"pds", 1}, {0.6, 0.7, 0.8}, 0.25);
  store({"pds", 2}, {0.4, 0.5, 0.6}, 0.75);
  store({"ifv", 1}, {0.5, 0.7, 0.9}, 0.5);
  store({"short", 1}, {0.5, 0.7}, 0.5);
  write_report(read_results(folder.path()), folder.path());
  EXPECT_TRUE(contains(file("results.tsv"),
                       "pds\t2\tNOUN\tmine\terror\t0.5\t3\npds\t2\tNOUN\tmine\tAUC\t0.75\t40\n"
                       "pds\t2\tNOUN\tmine\trho\t0.5\t3\n"));
  EXPECT_TRUE(contains(file("significance.tsv"), "\tpds:2\t0.2\t"));
  const std::string page = file("report.md");
  EXPECT_TRUE(contains(page, "On mine error, pds scores lowest, with 0.500."));
  EXPECT_TRUE(contains(page, "| pds | W-2 | 3 | **0.500** <sub>"));
  EXPECT_TRUE(contains(page, "+0.200 <sub>p = 0.074</sub>"));
  EXPECT_TRUE(contains(page, "| pds | W-2 | 40 | **0.750** |"));
  EXPECT_TRUE(contains(page, "so not tested against it: short:1"));
}

TEST_F(Report, NamesCellsThatDoNotBelongTogether) {
  Results results = results_of({made_up_cell({"pds", 2}, 16), made_up_cell({"pds", 2, 2}, 2),
                                made_up_cell({"pds", 1}, 10), made_up_cell({"ifv", 1}, 4)});
  results.cells[1].settings = results.cells[2].settings = {{"contexts", "5"}};
  results.cells[3].gold = 1;
  results.cells[3].scores.wordnet[0].words[0].ranked.clear();
  const std::vector<std::string> caveats = caveats_of(results);
  ASSERT_EQ(caveats.size(), 4);
  EXPECT_TRUE(contains(caveats[0], "than the first seed: pds:2 (seed 2)"));
  EXPECT_TRUE(contains(caveats[1], "ifv:1 has no neighbours for 1 of the 20"));
  EXPECT_TRUE(contains(caveats[2], "evaluation settings than pds W-2: ifv:1"));
  EXPECT_TRUE(contains(caveats[3], "best window: pds:1"));
}

}  // namespace
}  // namespace pds
