#include <algorithm>

#include "experiments/report/sections.hpp"
#include "experiments/report/wording.hpp"

namespace pds::report {

std::vector<std::string> wordnet_parts(const Study& study) {
  std::vector<std::string> parts;
  for (const auto& [id, kind] : study.measures()) {
    if (kind == MeasureKind::kPrecision) add_once(parts, id.pos);
  }
  return parts;
}

const WordNetResult* find_wordnet(const Cell& cell, const std::string& pos) {
  const auto found = std::ranges::find(cell.scores.wordnet, pos, &WordNetResult::pos);
  return found == cell.scores.wordnet.end() ? nullptr : &*found;
}

std::vector<const Method*> featured_methods(const Study& study) {
  std::vector<const Method*> methods = {&study.reference()};
  for (const Method& method : study.methods()) {
    if (method.has_curve && methods.size() + 1 < kMaxLines) add_once(methods, &method);
  }
  add_once(methods, &*std::ranges::max_element(study.methods(), {}, [&](const Method& method) {
             return mean_value(method.best().runs(study.criterion()));
           }));
  for (const Method& method : study.methods()) add_once(methods, &method);
  methods.resize(std::min(methods.size(), kMaxLines));
  return methods;
}

Table method_table(std::string name, std::string caption) {
  return {std::move(name),
          std::move(caption),
          {{"Method", "", Column::Kind::kName}, {"Window", "", Column::Kind::kName}}};
}

Row start_row(const Trial& trial) {
  return {{{trial.method}, {window_label(trial.window)}}};
}

void add_method_rows(Table& table, const Study& study,
                     const std::function<void(const Trial&, std::vector<Entry>&)>& fill) {
  bool curves = study.methods().front().has_curve;
  for (const Method& method : study.methods()) {
    Row row = start_row(method.best());
    row.is_reference = &method == &study.reference();
    row.starts_group = method.has_curve != curves;
    curves = method.has_curve;
    fill(method.best(), row.entries);
    table.rows.push_back(std::move(row));
  }
}

Entry score_entry(const Runs& runs) {
  if (runs.empty()) return {"–"};
  const auto deviation = spread(runs);
  return {score_text(mean_value(runs)) + (deviation ? " ± " + score_text(deviation) : "")};
}

namespace {

Entry::Verdict verdict_of(const Entrant& entrant) {
  if (!entrant.significant()) return Entry::Verdict::kNone;
  return entrant.difference->value > 0 ? Entry::Verdict::kHigher : Entry::Verdict::kLower;
}

}  // namespace

Entry judged_entry(const Entrant* entrant) {
  if (entrant == nullptr) return {"–"};
  Entry entry = score_entry(entrant->trial->runs(entrant->id));
  if (entrant->leads) entry.style = Entry::Style::kBest;
  entry.verdict = verdict_of(*entrant);
  return entry;
}

Entry interval_entry(const Entrant* entrant) {
  Entry entry = judged_entry(entrant);
  entry.verdict = Entry::Verdict::kNone;
  if (entrant != nullptr) entry.note = interval_text(entrant->interval);
  return entry;
}

Entry difference_entry(const Entrant* entrant) {
  if (entrant == nullptr || !entrant->difference) return {"–"};
  return {.text = signed_text(entrant->difference->value),
          .note = p_text(entrant->corrected_p),
          .verdict = verdict_of(*entrant)};
}

}  // namespace pds::report
