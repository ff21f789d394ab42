#include <algorithm>
#include <set>

#include "report/sections.hpp"
#include "report/wording.hpp"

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

Table method_table(std::string name, std::string caption) {
  return {std::move(name),
          std::move(caption),
          {{"Method", "", Column::Kind::kName}, {"Window", "", Column::Kind::kName}}};
}

Row start_row(const Configuration& config) {
  return {{{config.marked_name()}, {window_label(config.window)}}};
}

void add_method_rows(Table& table, const Study& study,
                     const std::function<void(const Configuration&, std::vector<Entry>&)>& fill) {
  const auto group_of = [](const Method& method) {
    return std::pair(method.best().saw_other_text(), method.has_curve);
  };
  auto group = group_of(study.methods().front());
  for (const Method& method : study.methods()) {
    Row row = start_row(method.best());
    row.is_reference = &method == &study.reference();
    row.starts_group = group_of(method) != group;
    group = group_of(method);
    fill(method.best(), row.entries);
    table.rows.push_back(std::move(row));
  }
}

std::string items_text(const Study& study, const MeasureId& id) {
  std::set<std::size_t> sizes;
  for (const Method& method : study.methods()) {
    const Runs runs = method.best().runs(id);
    if (!runs.empty() && runs[0]->size() > 0) sizes.insert(runs[0]->size());
  }
  if (sizes.empty()) return "–";
  return grouped(*sizes.begin()) + (sizes.size() > 1 ? " to " + grouped(*sizes.rbegin()) : "");
}

Entry score_entry(const Runs& runs) {
  if (runs.empty()) return {"–"};
  const auto deviation = spread(runs);
  return {score_text(mean_value(runs)) + (deviation ? " ± " + score_text(deviation) : "")};
}

namespace {

Entry::Verdict verdict_of(const SystemScore& score) {
  if (!score.significant()) return Entry::Verdict::kNone;
  return score.difference->value > 0 ? Entry::Verdict::kHigher : Entry::Verdict::kLower;
}

}  // namespace

Entry judged_entry(const SystemScore* score) {
  if (score == nullptr) return {"–"};
  Entry entry = score_entry(score->runs());
  if (score->leads) entry.style = Entry::Style::kBest;
  entry.verdict = verdict_of(*score);
  return entry;
}

Entry interval_entry(const SystemScore* score) {
  Entry entry = judged_entry(score);
  entry.verdict = Entry::Verdict::kNone;
  if (score != nullptr) entry.note = interval_text(score->interval);
  return entry;
}

Entry difference_entry(const SystemScore* score) {
  if (score == nullptr || !score->difference) return {"–"};
  return {.text = signed_text(score->difference->value),
          .note = p_text(score->corrected_p),
          .verdict = verdict_of(*score)};
}

}  // namespace pds::report
