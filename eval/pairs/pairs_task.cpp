// Correlation with people's ratings of word pairs (the paper's section 4.3).

#include <algorithm>

#include "eval/evaluation.hpp"
#include "eval/pairs/pair_ranks.hpp"

namespace pds {
namespace {

class PairsTask final : public Task {
 public:
  PairsTask(const std::string& name, SettingsReader& settings)
      : Task(name),
        file_(settings.file("file", settings.flag("optional", false))),
        tags_(read_tags(settings, {})),
        top_(settings.number("top", kDefaultTop, 1, INT32_MAX)) {}

  SourcePaths sources() const override { return {"eval/pairs/pairs_task.cpp"}; }
  std::string describe() const override { return fmt::format("{} top={}", name(), top_); }

  void load(Evaluation& evaluation, Observer& observer) override {
    const bool several = tags_.size() > 1;
    pairs_ = read_word_pairs(file_, tags_.size() == 1 ? std::optional(tags_[0]) : std::nullopt,
                             observer);
    if (several) {
      std::erase_if(pairs_, [&](const WordPair& pair) {
        return pair.pos != Pos::kNone && std::ranges::count(tags_, pair.pos) == 0;
      });
      if (pairs_.empty()) throw Error("{}: no pair has one of the tags of 'pos'", file_.string());
      for (const Pos pos : tags_) {
        evaluation.add_to_fingerprint(pos_name(pos));
        evaluation.add_targets(pos);
      }
    }
    for (const auto& [first, second, gold, pos] : pairs_) {
      evaluation.add_to_fingerprint(
          fmt::format("{}\t{}\t{}\t{}", first, second, gold, pos_name(pos)));
      if (!several) evaluation.add_targets(pos);
    }
  }

  void prepare(const Evaluation& evaluation, const Vocabulary& vocabulary,
               Observer& observer) override {
    if (tags_.size() > 1) choose_tags(pairs_, tags_, vocabulary, evaluation.targets());
    observer.note(fmt::format("{}: both words are targets in {} of {} pairs", name(),
                              count_target_pairs(pairs_, vocabulary, evaluation.targets()),
                              pairs_.size()));
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    const MethodContext& context = input.context;
    for (PairRanks& ranks : rank_pairs(pairs_, context.corpus.vocabulary(), context.targets,
                                       input.similarities, top_, context.runtime)) {
      // The pairs that fit none of several tags show as not covered in ALL, and need no row.
      if (tags_.size() > 1 && ranks.pos == "ANY" && ranks.gold.size() < pairs_.size()) continue;
      scores.pairs.push_back({name(), top_, std::move(ranks)});
    }
  }

 private:
  std::filesystem::path file_;
  /// Not needed if the file gives parts of speech, or the corpus has no tags.
  std::vector<Pos> tags_;
  int top_;
  std::vector<WordPair> pairs_;
};

}  // namespace

std::unique_ptr<Task> make_pairs_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<PairsTask>(name, settings);
}

}  // namespace pds
