// Word sense induction: dividing a word's uses as people did.

#include <cmath>

#include "eval/senses/use_reader.hpp"
#include "similarity/senses/clustering.hpp"

namespace pds {
namespace {

class SensesTask final : public Task {
 public:
  SensesTask(const std::string& name, SettingsReader& settings)
      : Task(name),
        data_(read_data_path(settings, settings.flag("optional", false))),
        format_(
            sense_set_formats()[settings.choice("format", sense_set_formats(), std::size_t{0})]) {}

  SourcePaths sources() const override { return {"eval/senses/senses_task.cpp"}; }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    uses_ = read_sense_set(data_, format_);
    for (auto& [token, uses] : uses_)
      std::erase_if(uses, [](const GoldUse& use) { return use.senses.empty(); });
    std::erase_if(uses_, [](const auto& word) { return word.second.empty(); });
    items_ = declare_uses(uses_, evaluation);
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    const UseReader reader(input, name());
    if (!reader) return;
    Measure nmi{.id = {"ALL", name(), "fuzzy-NMI"}, .items = items_};
    double precision = 0;
    double recall = 0;
    Progress progress(input.context.runtime, "finding senses", uses_.size());
    for (const auto& [token, uses] : uses_) {
      const auto [vectors, rule] = reader.vectors(token, uses, UsesFor::kSenses);
      const auto senses = nearest_centres(vectors, sense_centres(vectors, rule));
      std::vector<GradedSenses> gold;
      std::vector<GradedSenses> given;
      for (std::size_t use = 0; use < uses.size(); ++use) {
        gold.push_back(uses[use].senses);
        given.push_back({{std::to_string(senses[use]), 1}});
      }
      nmi.values.push_back(fuzzy_nmi(gold, given));
      precision += fuzzy_b_cubed(given, gold) / static_cast<double>(uses_.size());
      recall += fuzzy_b_cubed(gold, given) / static_cast<double>(uses_.size());
      progress.advance();
    }
    const double b_cubed =
        precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    scores.measures.push_back({.id = {"ALL", name(), "geometric-mean"},
                               .values = {std::sqrt(mean(nmi.values) * b_cubed)},
                               .count = uses_.size()});
    scores.measures.push_back(std::move(nmi));
    scores.measures.push_back(
        {.id = {"ALL", name(), "fuzzy-B-cubed"}, .values = {b_cubed}, .count = uses_.size()});
  }

 private:
  std::filesystem::path data_;
  std::string format_;
  GoldUses uses_;
  std::uint64_t items_ = 0;
};

}  // namespace

std::unique_ptr<Task> make_senses_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<SensesTask>(name, settings);
}

}  // namespace pds
