// Correlation with people's ratings of word pairs (the paper's section 4.3).

#include "eval/evaluation.hpp"
#include "eval/pair_ranks.hpp"

namespace pds {
namespace {

class PairsTask final : public Task {
 public:
  PairsTask(const std::string& name, SettingsReader& settings)
      : Task(name), file_(settings.file("file", settings.flag("optional", false))) {
    const std::vector<Pos> tags = read_tags(settings, {});
    if (tags.size() > 1) settings.fail("pos", "expected one tag, not a list");
    if (!tags.empty()) pos_ = tags.front();
    top_ = settings.number("top", kDefaultTop, 1, INT32_MAX);
  }

  SourcePaths sources() const override { return {"eval/tasks/pairs_task."}; }
  std::string describe() const override { return fmt::format("{} top={}", name(), top_); }

  void load(Evaluation& evaluation, Observer& observer) override {
    pairs_ = read_word_pairs(file_, pos_, observer);
    for (const auto& [first, second, gold, pos] : pairs_) {
      evaluation.add_to_fingerprint(
          fmt::format("{}\t{}\t{}\t{}", first, second, gold, pos_name(pos)));
      evaluation.add_targets(pos);
    }
  }

  void prepare(const Evaluation& evaluation, const Vocabulary& vocabulary,
               Observer& observer) override {
    observer.note(fmt::format("{}: both words are targets in {} of {} pairs", name(),
                              count_target_pairs(pairs_, vocabulary, evaluation.targets()),
                              pairs_.size()));
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    const MethodContext& context = input.context;
    for (PairRanks& ranks : rank_pairs(pairs_, context.corpus.vocabulary(), context.targets,
                                       input.similarities, top_, context.runtime)) {
      scores.pairs.push_back({name(), top_, std::move(ranks)});
    }
  }

 private:
  std::filesystem::path file_;
  /// Not needed if the file gives parts of speech, or the corpus has no tags.
  std::optional<Pos> pos_;
  int top_;
  std::vector<WordPair> pairs_;
};

}  // namespace

std::unique_ptr<Task> make_pairs_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<PairsTask>(name, settings);
}

}  // namespace pds
