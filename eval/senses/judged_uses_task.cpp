// Whether two uses of a word are as alike as people found them, in DWUG's judged pairs.

#include <array>
#include <optional>

#include "eval/senses/use_reader.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

class JudgedUsesTask final : public Task {
 public:
  JudgedUsesTask(const std::string& name, SettingsReader& settings) : Task(name) {
    const bool optional = settings.flag("optional", false);
    data_ = read_data_path(settings, optional);
    if (settings.has("test_words")) test_file_ = settings.file("test_words", optional);
  }

  SourcePaths sources() const override { return {"eval/senses/judged_uses_task.cpp"}; }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    uses_ = read_sense_set(data_, "dwug");
    if (!test_file_.empty()) test_words_ = read_graded_changes(test_file_);
    for (const auto& [token, change] : test_words_) {
      if (!uses_.contains(token))
        throw Error("{}: the data lack {}; remove its line", test_file_.string(), token);
      evaluation.add_to_fingerprint(token);
    }
    for (const auto& [token, uses] : uses_) {
      for (const GoldUse& use : uses) {
        for (const auto& [other, judgement] : use.judged) {
          gold_[split_of(token)].emplace_back(judgement);
          evaluation.add_to_fingerprint(fmt::format("{} {}", other, judgement));
        }
      }
    }
    if (gold_[0].empty() && gold_[1].empty())
      throw Error("{}: it has no judgments.csv; give the whole set", data_.string());
    items_ = declare_uses(uses_, evaluation);
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    const UseReader reader(input, name());
    if (!reader) return;
    std::array<std::vector<std::optional<double>>, 2> cosines;
    Progress progress(input.context.runtime, "comparing uses", uses_.size());
    for (const auto& [token, uses] : uses_) {
      const DenseRows vectors = reader.vectors(token, uses).first;
      for (std::size_t use = 0; use < uses.size(); ++use) {
        for (const auto& [other, judgement] : uses[use].judged)
          cosines[split_of(token)].emplace_back(dot(vectors.row(use), vectors.row(other)));
      }
      progress.advance();
    }
    for (const std::size_t split : {0, 1}) {
      if (gold_[split].empty()) continue;
      // Pairs of one word are far from independent, so the figure gets no interval.
      const auto found = spearman(rank_values(gold_[split]), rank_values(cosines[split]));
      scores.measures.push_back(
          {.id = {"ALL", name(), split == 0 ? "spearman" : "spearman-of-other-words"},
           .items = items_,
           .values = {found.value_or(0)},
           .count = gold_[split].size()});
    }
  }

 private:
  /// 0 for the test, and 1 for development.
  std::size_t split_of(const std::string& token) const {
    return test_words_.empty() || test_words_.contains(token) ? 0 : 1;
  }

  std::filesystem::path data_;
  std::filesystem::path test_file_;
  GoldUses uses_;
  std::map<std::string, double> test_words_;
  std::array<std::vector<std::optional<double>>, 2> gold_;
  std::uint64_t items_ = 0;
};

}  // namespace

std::unique_ptr<Task> make_judged_uses_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<JudgedUsesTask>(name, settings);
}

}  // namespace pds
