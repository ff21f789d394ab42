// Ranking words by how much their use changed between two periods, as in SemEval-2020 task 1.

#include <algorithm>

#include "eval/senses/use_reader.hpp"
#include "similarity/change/change.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

class ChangeTask final : public Task {
 public:
  ChangeTask(const std::string& name, SettingsReader& settings) : Task(name) {
    const bool optional = settings.flag("optional", false);
    data_ = read_data_path(settings, optional);
    gold_file_ = settings.file("gold", optional);
  }

  SourcePaths sources() const override { return {"eval/senses/change_task.cpp"}; }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    GoldUses all = read_sense_set(data_, "dwug");
    for (const auto& [token, change] : read_graded_changes(gold_file_)) {
      std::vector<GoldUse>& uses = uses_[token] = std::move(all[token]);
      std::ranges::stable_sort(uses, {}, &GoldUse::is_later);
      if (uses.size() < 4 || uses[1].is_later || !uses[uses.size() - 2].is_later) {
        throw Error("{}: the data lack two uses of {} in each period; remove its line",
                    gold_file_.string(), token);
      }
      evaluation.add_to_fingerprint(fmt::format("{} {}", token, change));
      gold_.emplace_back(change);
    }
    items_ = declare_uses(uses_, evaluation);
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    const UseReader reader(input, name());
    if (!reader) return;
    std::vector<std::optional<double>> changes;
    std::vector<std::optional<double>> mean_distances;
    Progress progress(input.context.runtime, "comparing uses", uses_.size());
    for (const auto& [token, uses] : uses_) {
      std::vector<UseOrigin> origins;
      for (std::uint32_t use = 0; use < uses.size(); ++use)
        origins.push_back({uses[use].is_later, use, use});
      const auto [vectors, space] = reader.vectors(token, uses);
      changes.emplace_back(TwoSides(vectors, origins, space.widths).change());
      std::vector<std::size_t> periods;
      for (const GoldUse& use : uses) periods.push_back(use.is_later ? 1 : 0);
      const DenseRows means = means_by_label(vectors, periods, 2);
      mean_distances.emplace_back(1 - dot(means.row(0), means.row(1)));
      progress.advance();
    }
    for (const auto& [metric, values] :
         {std::pair("spearman", changes), {"spearman-of-mean-distance", mean_distances}})
      scores.measures.push_back({.id = {"ALL", name(), metric},
                                 .items = items_,
                                 .gold = rank_values(gold_),
                                 .ranks = rank_values(values)});
  }

 private:
  std::filesystem::path data_;
  std::filesystem::path gold_file_;
  GoldUses uses_;
  /// In the order of `uses_`.
  std::vector<std::optional<double>> gold_;
  std::uint64_t items_ = 0;
};

}  // namespace

std::unique_ptr<Task> make_change_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<ChangeTask>(name, settings);
}

}  // namespace pds
