// Ranking words by how much their use changed between two periods, as in SemEval-2020 task 1.

#include <cmath>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "eval/senses/use_reader.hpp"
#include "similarity/change/change.hpp"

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
    std::map<std::string, double> changes;
    LineReader lines(gold_file_);
    for (std::string_view line; lines.next(line);) {
      const auto words = split_words(line);
      if (words.empty()) continue;
      const auto change = words.size() == 2 ? parse_number<double>(words[1]) : std::nullopt;
      if (!change || !std::isfinite(*change))
        throw lines.error("expected a word such as attack_nn, and how much it changed");
      const std::string token = token_of_item(words[0]);
      if (!changes.emplace(token, *change).second)
        throw lines.error("this word is listed twice; keep one line");
      std::vector<GoldUse>& uses = uses_[token] = std::move(all[token]);
      std::ranges::stable_sort(uses, {}, &GoldUse::is_later);
      if (uses.size() < 4 || uses[1].is_later || !uses[uses.size() - 2].is_later)
        throw lines.error("the data lack two uses of this word in each period; remove it");
      evaluation.add_to_fingerprint(line);
    }
    if (changes.empty()) throw Error("{}: there are no words in it", gold_file_.string());
    for (const auto& [token, change] : changes) gold_.push_back(change);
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
      const TwoSides sides(reader.vectors(token, uses, UsesFor::kChange).first, origins);
      changes.emplace_back(sides.change());
      mean_distances.emplace_back(sides.mean_distance());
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
