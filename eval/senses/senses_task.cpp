// Word sense induction: dividing a word's uses as people did.

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "base/random.hpp"
#include "eval/senses/use_reader.hpp"
#include "similarity/senses/clustering.hpp"
#include "similarity/senses/examples.hpp"

namespace pds {
namespace {

/// The sense that applies best to each use, as a number from 0.
std::vector<std::size_t> best_senses(std::span<const GoldUse> uses) {
  std::map<std::string, std::size_t> numbers;
  std::vector<std::size_t> senses;
  for (const GoldUse& use : uses) {
    const auto best = std::ranges::max_element(use.senses, {}, &GradedSenses::value_type::second);
    senses.push_back(numbers.emplace(best->first, numbers.size()).first->second);
  }
  return senses;
}

/// The share of the other uses that follow five random examples of their sense, over ten draws.
/// Only senses with more uses than that take part, and it takes two of them.
std::optional<double> accuracy_from_examples(const DenseRows& uses,
                                             std::span<const std::size_t> senses) {
  constexpr std::size_t kExamples = 5;
  constexpr int kDraws = 10;
  std::vector<std::vector<std::size_t>> members(uses.size());
  for (std::size_t use = 0; use < uses.size(); ++use) members[senses[use]].push_back(use);
  std::erase_if(members, [](const auto& own) { return own.size() <= kExamples; });
  if (members.size() < 2) return std::nullopt;
  Random random(1);
  std::vector<double> hits;
  for (int draw = 0; draw < kDraws; ++draw) {
    std::vector<std::optional<std::size_t>> given(uses.size());
    for (std::size_t sense = 0; sense < members.size(); ++sense) {
      std::vector<std::size_t>& own = members[sense];
      for (std::size_t i = 0; i < kExamples; ++i) {
        std::swap(own[i], own[i + random.below(own.size() - i)]);
        given[own[i]] = sense;
      }
    }
    const auto found = nearest_centres(uses, centres_from_examples(uses, given, members.size()));
    for (std::size_t sense = 0; sense < members.size(); ++sense) {
      for (const std::size_t use : std::span(members[sense]).subspan(kExamples))
        hits.push_back(found[use] == sense ? 1 : 0);
    }
  }
  return mean(hits);
}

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
    Measure rand{.id = {"ALL", name(), "adjusted-Rand"}, .items = items_};
    Measure taught{.id = {"ALL", name(), "accuracy-from-5-examples"}, .items = items_};
    double precision = 0;
    double recall = 0;
    Progress progress(input.context.runtime, "finding senses", uses_.size());
    for (const auto& [token, uses] : uses_) {
      const auto [vectors, space] = reader.vectors(token, uses);
      const auto senses = nearest_centres(vectors, sense_centres(vectors, space.least_difference));
      const std::vector<std::size_t> best = best_senses(uses);
      rand.values.push_back(adjusted_rand_index(best, senses));
      if (const auto right = accuracy_from_examples(vectors, best)) taught.values.push_back(*right);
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
    scores.measures.push_back(std::move(rand));
    if (!taught.values.empty()) scores.measures.push_back(std::move(taught));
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
