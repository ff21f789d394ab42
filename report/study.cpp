#include "report/study.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "eval/correlation.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

constexpr int kHeadlineRank = 5;

int distance_from_headline(const MeasureId& id) {
  return std::abs(parse_number<int>(id.metric.substr(2)).value_or(0) - kHeadlineRank);
}

bool same_items(const Runs& runs, const Measure& measure) {
  return runs.empty() || runs.front()->items == measure.items;
}

/// But for those that follow the cell's window and seed.
bool same_settings(const Cell& a, const Cell& b) {
  const auto fixed = [&](SettingList settings) {
    std::erase_if(settings, [&](const auto& setting) {
      const std::string& key = setting.first;
      return key == "window" || key.ends_with("seed") ||
             (key == "lm.order" && a.id.window != b.id.window);
    });
    return settings;
  };
  return a.type == b.type && fixed(a.settings) == fixed(b.settings);
}

/// The expected cells in the experiment's order, then the others.
std::vector<const Cell*> in_order(const Results& results) {
  std::vector<const Cell*> cells;
  for (const Cell& cell : results.cells) cells.push_back(&cell);
  const auto& expected = results.experiment.expected;
  std::ranges::stable_sort(cells, {}, [&](const Cell* cell) {
    return std::ranges::find(expected, cell->id) - expected.begin();
  });
  return cells;
}

std::string name_cells(const std::vector<CellId>& ids, const Results& results) {
  const auto& expected = results.experiment.expected;
  const std::uint64_t seed = expected.empty() ? 1 : expected.front().seed;
  const auto has_other_seed = [&](const CellId& id) { return id.seed != seed; };
  const bool with_seed =
      std::ranges::any_of(expected, has_other_seed) || std::ranges::any_of(ids, has_other_seed);
  std::vector<std::string> names;
  for (const CellId& id : ids) names.push_back(cell_name(id, with_seed));
  return join(names, ", ");
}

void add_undefined(const Cell& cell, std::vector<std::string>& caveats) {
  for (const Measure& measure :
       measures_of({.pairs = cell.scores.pairs, .measures = cell.scores.measures})) {
    if (measure.value()) continue;
    add_once(caveats,
             fmt::format("For {}, {} is undefined: {}.", cell_name(cell.id),
                         measure_label(measure.id), why_undefined(measure.gold, measure.ranks)));
  }
}

void add_unlisted(const Cell& cell, std::vector<std::string>& caveats) {
  for (const WordNetResult& result : cell.scores.wordnet) {
    const auto unlisted =
        std::ranges::count(result.words, std::vector<Relation>(), &WordResult::ranked);
    if (unlisted == 0) continue;
    add_once(caveats,
             fmt::format("{} has no neighbours for {} of the {} sampled {} targets, which score 0.",
                         cell_name(cell.id), unlisted, result.words.size(), result.pos));
  }
}

void add_narrowed(const Configuration& config, std::vector<std::string>& caveats) {
  for (const Measure& own : config.on_own_items) {
    const auto& [pos, task, metric] = own.id;
    const std::string set =
        pos == "ALL" || pos == "ANY" ? task : fmt::format("the {}s of {}", pos_word(pos), task);
    const std::size_t common = config.runs(own.id)[0]->size();
    add_once(
        caveats,
        common == 0
            ? fmt::format(
                  "On {}, {} shares too few pairs with the other methods to be compared with them.",
                  set, config.method)
            : fmt::format("On {}, the methods are compared on the {} that all of them cover, "
                          "though some cover more.",
                          set, counted(common, "pair")));
  }
}

Runs runs_among(const std::vector<Measure>& measures, const MeasureId& id) {
  Runs found;
  for (const Measure& measure : measures) {
    if (measure.id == id) found.push_back(&measure);
  }
  return found;
}

}  // namespace

Runs Configuration::runs(const MeasureId& id) const {
  return runs_among(measures, id);
}

Runs Configuration::own_runs(const MeasureId& id) const {
  return runs_among(on_own_items, id);
}

bool Configuration::saw_other_text() const {
  return cells.front()->saw_other_text;
}

std::string Configuration::label() const {
  return window ? marked_name() + " " + window_label(window) : marked_name();
}

std::vector<const Cell*> Method::cells() const {
  std::vector<const Cell*> all;
  for (const Configuration& config : configs) {
    all.insert(all.end(), config.cells.begin(), config.cells.end());
  }
  return all;
}

Study::Study(const Results& results, std::string_view against) : results_(results) {
  for (const Cell* cell : in_order(results)) add_cell(*cell);
  for (const MeasureInfo& measure : measures_) keep_common_items(measure.id);
  for (Method& method : methods_) {
    std::ranges::sort(method.configs, {}, &Configuration::window);
    method.has_curve = method.configs.size() > 1 ||
                       std::ranges::any_of(results.experiment.expected, [&](const CellId& id) {
                         return id.method == method.name && id.window != method.configs[0].window;
                       });
  }
  std::ranges::stable_sort(methods_, {},
                           [](const Method& method) { return method.best().saw_other_text(); });
  choose_best_windows();
  choose_reference(against);
}

void Study::add_cell(const Cell& cell) {
  std::vector<Measure> measures = measures_of(cell.scores);
  if (measures.empty()) throw Error("the cell {} holds no scores", cell_name(cell.id, true));
  auto method = std::ranges::find(methods_, cell.id.method, &Method::name);
  if (method == methods_.end()) method = methods_.insert(method, {cell.id.method});
  auto config = std::ranges::find(method->configs, cell.id.window, &Configuration::window);
  if (config == method->configs.end()) {
    config = method->configs.insert(config, {cell.id.method, cell.id.window});
  }
  const auto fits = [&](const Measure& measure) {
    return same_items(config->runs(measure.id), measure);
  };
  if (!std::ranges::all_of(measures, fits) ||
      (!config->cells.empty() && !same_settings(*config->cells[0], cell))) {
    left_out_.push_back(cell.id);
    return;
  }
  config->cells.push_back(&cell);
  for (Measure& measure : measures) {
    if (std::ranges::count(measures_, measure.id, &MeasureInfo::id) == 0) {
      measures_.push_back({measure.id, measure.kind});
    }
    config->measures.push_back(std::move(measure));
  }
}

void Study::keep_common_items(const MeasureId& id) {
  std::vector<std::pair<Configuration*, Measure*>> runs;
  for (Method& method : methods_) {
    for (Configuration& config : method.configs) {
      for (Measure& run : config.measures) {
        if (run.id == id && run.is_correlation() && run.value()) runs.emplace_back(&config, &run);
      }
    }
  }
  std::ranges::stable_sort(runs, std::greater(),
                           [](const auto& run) { return run.second->size(); });
  const auto narrowed = [](Ranks ranks, const Ranks& others) {
    for (std::size_t item = 0; item < ranks.size(); ++item)
      ranks[item] *= others[item] == 0 ? 0 : 1;
    return ranks;
  };
  // A method that would leave the others next to nothing is compared with none.
  std::map<std::uint64_t, Ranks> common;
  std::set<const Measure*> too_narrow;
  for (const auto& [config, run] : runs) {
    const auto shared = common.try_emplace(run->items, run->ranks).first;
    Ranks fewer = narrowed(shared->second, run->ranks);
    const std::size_t before = count_ranked(shared->second);
    if (count_ranked(fewer) >=
        std::min(before, std::max<std::size_t>(3, runs[0].second->size() / 10))) {
      shared->second = std::move(fewer);
    } else {
      too_narrow.insert(run);
    }
  }
  for (const auto& [config, run] : runs) {
    Ranks kept = too_narrow.contains(run) ? Ranks(run->ranks.size())
                                          : narrowed(run->ranks, common[run->items]);
    if (kept == run->ranks) continue;
    config->on_own_items.push_back(*run);
    run->ranks = std::move(kept);
  }
}

void Study::choose_best_windows() {
  if (measures_.empty()) return;
  criterion_ = measures_.front().id;
  for (const auto& [id, kind] : headline_measures()) {
    if (kind != MeasureKind::kPrecision || id.task != "neighbors") continue;
    if (criterion_.task != "neighbors" || id.pos == "VERB") criterion_ = id;
  }
  for (Method& method : methods_) {
    const auto best = std::ranges::max_element(
        method.configs, {},
        [&](const Configuration& config) { return merit(config.runs(criterion_)); });
    method.best_index = static_cast<std::size_t>(best - method.configs.begin());
  }
}

void Study::choose_reference(std::string_view against) {
  auto found = std::ranges::find(methods_, against.empty() ? "pds" : against, &Method::name);
  if (found == methods_.end() && !against.empty()) {
    std::vector<std::string> names;
    for (const Method& method : methods_) names.push_back(method.name);
    throw UsageError("there is no cell of the method '{}' to compare with; there are: {}", against,
                     join(names, ", "));
  }
  if (found == methods_.end()) {
    found = std::ranges::find(methods_, "pds",
                              [](const Method& method) { return method.best().cells[0]->type; });
  }
  reference_ = found == methods_.end() ? 0 : static_cast<std::size_t>(found - methods_.begin());
}

std::vector<MeasureInfo> Study::headline_measures() const {
  std::vector<MeasureInfo> headline;
  for (const MeasureInfo& measure : measures_) {
    const MeasureId& id = measure.id;
    if (measure.kind == MeasureKind::kSubstitution) continue;
    const bool precision = measure.kind == MeasureKind::kPrecision;
    const auto same_task = std::ranges::find_if(headline, [&](const MeasureInfo& other) {
      return other.id.task == id.task && (!precision || other.id.pos == id.pos);
    });
    if (same_task == headline.end()) {
      headline.push_back(measure);
    } else if (precision && distance_from_headline(id) < distance_from_headline(same_task->id)) {
      *same_task = measure;
    }
  }
  return headline;
}

std::vector<std::string> Study::caveats() const {
  std::vector<std::string> caveats;
  const auto name = [&](std::string_view problem, const std::vector<CellId>& ids) {
    if (!ids.empty()) caveats.push_back(fmt::format("{}: {}.", problem, name_cells(ids, results_)));
  };
  const auto& expected = results_.experiment.expected;
  const std::vector<CellId> missing = results_.missing();
  name(fmt::format("Missing {} of {}", missing.size(), counted(expected.size(), "cell")), missing);
  name("Left out, having other settings or other words to evaluate than the first seed", left_out_);

  std::vector<CellId> unexpected;
  std::vector<CellId> other_corpus;
  std::vector<CellId> other_items;
  std::vector<CellId> other_gold;
  std::vector<CellId> other_settings;
  for (const Cell* cell : in_order(results_)) {
    const Configuration& standard = reference().best();
    if (!expected.empty() && std::ranges::count(expected, cell->id) == 0) {
      unexpected.push_back(cell->id);
    }
    if (cell->corpus != standard.cells[0]->corpus) other_corpus.push_back(cell->id);
    if (!std::ranges::all_of(measures_of(cell->scores), [&](const Measure& measure) {
          return same_items(standard.runs(measure.id), measure);
        })) {
      other_items.push_back(cell->id);
    } else if (cell->gold != standard.cells[0]->gold) {
      other_gold.push_back(cell->id);
    }
    const Method& method = *std::ranges::find(methods_, cell->id.method, &Method::name);
    if (cell->id.window != method.best().window && !same_settings(*cell, *method.best().cells[0])) {
      other_settings.push_back(cell->id);
    }
    if (const auto caveat = training_caveat(*cell)) add_once(caveats, *caveat);
    add_undefined(*cell, caveats);
    add_unlisted(*cell, caveats);
    add_narrowed(method.best(), caveats);
    for (const auto& [task, remedy] : cell->scores.not_run) {
      add_once(caveats, fmt::format("The evaluation {} was not run: {}.", task, remedy));
    }
    if (std::ranges::count(cell->scores.wordnet, "dev", &WordNetResult::split) > 0) {
      add_once(caveats, "Some WordNet scores are of the development sample, not the test sample.");
    }
  }
  if (methods_.empty()) return caveats;
  const std::string standard = reference().best().label();
  name("Shown, though the experiment file no longer asks for them", unexpected);
  name(fmt::format("Made from another corpus than {}", standard), other_corpus);
  name(fmt::format("Evaluated on other items than {}, so not tested against it", standard),
       other_items);
  name(fmt::format("Evaluated with other gold files or evaluation settings than {}", standard),
       other_gold);
  name("Computed with other settings than their method's best window", other_settings);
  return caveats;
}

}  // namespace pds::report
