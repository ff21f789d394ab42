#include "eval/relations/judged_lists.hpp"

#include <fmt/ranges.h>

#include <numeric>

namespace pds {

JudgedLists::JudgedLists(const TaskInput& input, Pos pos, std::vector<ScoredPair> more)
    : targets_(input.targets(pos)) {
  const MethodContext& context = input.context;
  const Similarity& similarity = input.similarity(pos);
  std::vector<TargetIndex> all(targets_.size());
  std::iota(all.begin(), all.end(), 0);
  lists_ = nearest_neighbors(similarity, all, PairFeatures::kListLength, context.runtime);
  std::vector<float> row(all.size());
  for (ScoredPair& pair : more) {
    similarity.score_rows({&pair.a, 1}, row);
    pair.score = row[pair.b];
  }
  if (input.method.needs_sources()) model_ = input.models.front()();
  features_.emplace(context.corpus, targets_, lists_, std::move(more), model_.get(),
                    context.runtime);
  judged_ = judge_pairs(*features_, pos, /*consult_wordnet=*/false, context.runtime);
}

std::string JudgedLists::feature_line(std::string_view labels, TargetIndex a, TargetIndex b) const {
  std::vector<float> features;
  features_->describe(*features_->index().find(a, b), features);
  return fmt::format("{}\t{}\t{}\t{}\t{:.4g}\n", labels, pos_name(targets_.pos),
                     features_->shape(a).key, features_->shape(b).key, fmt::join(features, " "));
}

std::filesystem::path read_features_path(SettingsReader& settings) {
  return settings.allow("features") ? settings.text("features", "") : "";
}

}  // namespace pds
