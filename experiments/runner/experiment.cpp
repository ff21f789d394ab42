#include "experiments/runner/experiment.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/setting_table.hpp"
#include "experiments/runner/cell_grid.hpp"
#include "experiments/runner/yaml_tree.hpp"

namespace pds {
namespace {

void check_keys(const YamlNode& root) {
  const std::vector<std::string> known = {"name",    "notes",      "seed",    "seeds",
                                          "corpus",  "windows",    "methods", "targets",
                                          "wordnet", "evaluations"};
  for (const auto& entry : root.entries()) {
    if (std::ranges::count(known, entry.key) > 0) continue;
    entry.origin.fail(unknown_name("key", entry.key, known));
  }
}

const YamlNode& section(const YamlNode& root, const std::string& key) {
  const YamlNode* found = root.find(key);
  if (found == nullptr) root.origin.fail(fmt::format("the key '{}' is missing", key));
  if (found->entries().empty()) found->origin.fail(key + ": is empty");
  return *found;
}

/// Prose, in which ${...} means nothing.
std::string plain_text(const YamlNode& root, const std::string& key, const std::string& fallback) {
  const YamlNode* node = root.find(key);
  if (node == nullptr || node->kind == YamlNode::Kind::kNull) return fallback;
  if (node->kind != YamlNode::Kind::kScalar) node->origin.fail(key + ": expected text");
  return node->text.empty() ? fallback : node->text;
}

/// Ends the reading of a part of the file, and keeps its settings for the report.
void finish(const SettingsReader& reader, const std::string& prefix, Experiment& experiment) {
  reader.finish();
  for (const auto& [key, value] : reader.used()) {
    experiment.description.settings.emplace_back(prefix + key, value);
  }
  for (const auto& [key, file] : reader.files()) experiment.inputs.push_back(file);
}

void read_corpus(const YamlNode& node, Experiment& experiment) {
  SettingsReader reader(node.settings(), node.origin);
  experiment.corpus_inputs = reader.patterns("inputs");
  experiment.corpus =
      read_corpus_settings(reader, SettingNames::kKeys, experiment_corpus_defaults());
  if (reader.has("tagger")) reader.file("tagger");  // It must be there before any work.
  if (reader.allow("terms")) {
    const std::string choice = to_lower(SettingsReader(reader).text("terms", ""));
    const bool is_file = choice != "auto" && choice != "none";
    const std::string value = is_file ? reader.file("terms").string() : reader.text("terms", "");
    experiment.terms = reader.blame("terms", [&] { return TermChoice(value); });
  }
  finish(reader, "corpus.", experiment);
}

GridDefaults read_top_level(const YamlNode& root, Experiment& experiment) {
  YamlNode own{.kind = YamlNode::Kind::kMap};
  for (const auto* key : {"seed", "seeds", "windows", "targets", "wordnet"}) {
    if (const YamlNode* entry = root.find(key)) own.children.push_back(*entry);
  }
  SettingsReader reader(own.settings(), root.origin);
  GridDefaults grid;
  grid.seed = experiment.evaluations.seed = read_seed(reader);
  grid.seeds = reader.numbers<std::uint64_t>("seeds", {grid.seed}, 0, UINT64_MAX);
  if (reader.allow("windows")) grid.windows = reader.numbers("windows", {}, 1, kMaxWindow);
  experiment.evaluations.targets =
      reader.choice("targets", {"wordnet", "vocabulary"}, experiment.evaluations.targets);
  if (reader.allow("wordnet")) experiment.evaluations.multilingual_wordnet = reader.file("wordnet");
  finish(reader, "", experiment);
  return grid;
}

bool is_named(const PlannedCell& cell, std::string_view name) {
  return name == cell.entry || name == cell.id.method || name == cell_name(cell.id) ||
         name == cell_name({cell.entry, cell.id.window});
}

}  // namespace

Experiment read_experiment(const std::filesystem::path& file,
                           std::span<const std::string> assignments, const Runtime& runtime) {
  YamlNode root = read_yaml(file);
  for (const auto& assignment : assignments) assign(root, assignment);
  check_keys(root);

  Experiment experiment;
  experiment.description.name = plain_text(root, "name", file.stem().string());
  experiment.description.notes = plain_text(root, "notes", "");
  const GridDefaults grid = read_top_level(root, experiment);
  const YamlNode& corpus = section(root, "corpus");
  read_corpus(corpus, experiment);
  for (const auto& method : section(root, "methods").entries()) {
    add_cells(method, grid, experiment.cells);
  }
  for (const auto& evaluation : section(root, "evaluations").entries()) {
    SettingsReader reader(evaluation.settings(), evaluation.origin);
    experiment.evaluations.tasks.push_back(make_task(evaluation.key, reader));
    if (experiment.evaluations.tasks.back().task->needs_sources())
      experiment.corpus.keep_sources = true;
    finish(reader, evaluation.key + '.', experiment);
  }

  experiment.corpus_files = SettingsReader(corpus.settings(), corpus.origin).blame("inputs", [&] {
    return expand_inputs(experiment.corpus_inputs, runtime);
  });
  if (!experiment.terms.is_none()) experiment.corpus.keep_sources = true;
  auto& inputs = experiment.inputs;
  inputs.insert(inputs.end(), experiment.corpus_files.begin(), experiment.corpus_files.end());
  for (const auto& cell : experiment.cells) {
    experiment.description.expected.push_back(cell.id);
    if (cell.method.method->needs_sources()) experiment.corpus.keep_sources = true;
    for (const auto& [key, input] : cell.method.inputs) inputs.push_back(input);
  }
  return experiment;
}

std::vector<const PlannedCell*> select_cells(const Experiment& experiment,
                                             std::span<const std::string> only) {
  std::set<const PlannedCell*> chosen;
  const auto choose = [&](std::string_view name) {
    bool found = false;
    for (const auto& cell : experiment.cells) {
      if (!only.empty() && !is_named(cell, name)) continue;
      chosen.insert(&cell);
      found = true;
    }
    return found;
  };
  if (only.empty()) choose("");
  for (const auto& names : only) {
    if (choose(names)) continue;
    for (const auto name : split(names, ',')) {
      if (choose(trim(name))) continue;
      std::vector<std::string> known;
      for (const auto& cell : experiment.cells) {
        if (std::ranges::count(known, cell_name(cell.id)) == 0) known.push_back(cell_name(cell.id));
      }
      throw UsageError("--only: {}", unknown_name("cell", name, known));
    }
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace pds
