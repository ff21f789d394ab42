// The sections on precision against WordNet.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/sections.hpp"
#include "report/wording.hpp"

namespace pds::report {
namespace {

using Methods = std::vector<const Method*>;

/// The methods in groups that fit one chart, each led by the reference. Those with one window come
/// last, and start a new chart unless they all fit into the curves'. Without a curve there is none.
std::vector<Methods> chart_groups(const Study& study) {
  if (std::ranges::none_of(study.methods(), &Method::has_curve)) return {};
  const Methods start = {&study.reference()};
  std::vector<Methods> groups = {start};
  for (const bool curves : {true, false}) {
    Methods methods;
    for (const Method& method : study.methods()) {
      if (method.has_curve == curves && &method != start[0]) methods.push_back(&method);
    }
    if (groups.back() != start && groups.back().size() + methods.size() > kMaxLines)
      groups.push_back(start);
    for (const Method* method : methods) {
      if (groups.back().size() == kMaxLines) groups.push_back(start);
      groups.back().push_back(method);
    }
  }
  return groups;
}

/// The number of words that were sampled.
std::string sample_text(const Study& study, const std::string& pos) {
  const auto measure = std::ranges::find_if(study.measures(), [&](const MeasureInfo& one) {
    return one.kind == MeasureKind::kPrecision && one.id.pos == pos;
  });
  return items_text(study, measure->id);
}

Drawing window_chart(const Methods& methods, const MeasureId& id) {
  std::set<std::optional<int>> windows;
  for (const Method* method : methods) {
    for (const Configuration& config : method->configs) windows.insert(config.window);
  }
  std::vector<std::string> steps;
  for (const auto& window : windows) steps.push_back(window ? std::to_string(*window) : "none");
  std::vector<Line> lines;
  for (const Method* method : methods) {
    lines.push_back({method->name});
    for (const auto& window : windows) {
      const auto config = std::ranges::find(method->configs, window, &Configuration::window);
      lines.back().values.push_back(config == method->configs.end() ? std::nullopt
                                                                    : mean_value(config->runs(id)));
    }
  }
  return line_chart(capitalized(measure_label(id)), steps, "window", lines);
}

Figure window_figure(const Study& study, const Methods& methods, const std::string& pos) {
  Figure figure{.caption = fmt::format(
                    "Mean precision on {} {}s against the window, in words on each side, as in the "
                    "paper's Figure 1. Each panel has its own vertical scale, and a method with "
                    "one window is a single mark.",
                    sample_text(study, pos), pos_word(pos))};
  for (const auto& [id, kind] : study.measures()) {
    if (kind != MeasureKind::kPrecision || id.pos != pos) continue;
    figure.panels.push_back(window_chart(methods, id));
  }
  figure.columns = figure.panels.size() % 3 == 0 ? 3 : 2;
  for (const Method* method : methods) figure.add_to_legend(method->name);
  return figure;
}

Table precision_table(const Study& study, std::span<const Comparison> comparisons,
                      const std::string& pos, Table table, Entry (*entry_of)(const SystemScore*)) {
  std::vector<const Comparison*> shown;
  for (const Comparison& comparison : comparisons) {
    const auto& [id, kind] = comparison.measure;
    if (kind != MeasureKind::kPrecision || id.pos != pos) continue;
    shown.push_back(&comparison);
    table.columns.push_back({id.metric, capitalized(pos_word(pos) + " " + task_word(id.task))});
  }
  add_method_rows(table, study, [&](const Configuration& config, std::vector<Entry>& entries) {
    for (const Comparison* comparison : shown)
      entries.push_back(entry_of(comparison->find(config)));
  });
  return table;
}

}  // namespace

Section window_section(const Study& study) {
  Section section{"Precision by window"};
  const std::vector<Methods> groups = chart_groups(study);
  for (const std::string& pos : wordnet_parts(study)) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
      Figure figure = window_figure(study, groups[i], pos);
      figure.name = file_name(pos_word(pos) + "s" + (i == 0 ? "" : fmt::format("-{}", i + 1)));
      section.blocks.emplace_back(std::move(figure));
    }
  }
  return section;
}

Section precision_section(const Study& study, std::span<const Comparison> comparisons) {
  Section section{"Significance"};
  for (const std::string& pos : wordnet_parts(study)) {
    const bool alone = study.methods().size() == 1;
    Table tests = method_table(
        "tests-" + pos_word(pos),
        fmt::format("Each method's precision on {} {}s less that of {}. The p-values are of paired "
                    "t-tests over the words, Holm-corrected within the column.",
                    sample_text(study, pos), pos_word(pos), study.reference().best().label()));
    tests = precision_table(study, comparisons, pos, std::move(tests), difference_entry);
    std::erase_if(tests.rows, [](const Row& row) { return row.is_reference; });
    if (!alone) {
      tests.rows.front().starts_group = false;
      tests.fold = fmt::format("The differences from {} on {}s", study.reference().best().label(),
                               pos_word(pos));
      tests.starts_open = section.blocks.empty();
      section.blocks.emplace_back(std::move(tests));
    }
    Table scores = method_table("precision-" + pos_word(pos),
                                fmt::format("Precision on {} {}s, with 95% bootstrap intervals.",
                                            sample_text(study, pos), pos_word(pos)));
    scores.fold = fmt::format("The scores on {}s, with intervals", pos_word(pos));
    scores.starts_open = alone;
    section.blocks.emplace_back(
        precision_table(study, comparisons, pos, std::move(scores), interval_entry));
  }
  return section;
}

}  // namespace pds::report
