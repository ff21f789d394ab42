#include "eval/relations/judged_lists.hpp"

#include <fmt/ranges.h>

namespace pds {

JudgedLists::JudgedLists(const TaskInput& input, Pos pos, std::vector<ScoredPair> more)
    : targets_(input.targets(pos)) {
  const MethodContext& context = input.context;
  const Similarity& similarity = input.similarity(pos);
  lists_ = nearest_neighbors(similarity, PairFeatures::kListLength, context.runtime);
  std::vector<float> row(targets_.size());
  for (ScoredPair& pair : more) {
    similarity.score_rows({&pair.a, 1}, row);
    pair.score = row[pair.b];
  }
  if (!input.models.empty()) model_ = input.models.front()();
  features_.emplace(context.corpus, targets_, lists_, std::move(more),
                    OtherText{similarity.outside().get(), model_.get()}, context.runtime);
  judged_ = judge_pairs(*features_, pos, /*consult_wordnet=*/false, context.runtime);
}

void JudgedLists::add_feature_line(std::string_view labels, TargetIndex a, TargetIndex b,
                                   std::string& lines) const {
  if (lines.empty()) lines = fmt::format("{}\n", fmt::join(features_->names(), " "));
  std::vector<float> features;
  features_->describe(*features_->index().find(a, b), features);
  lines += fmt::format("{}\t{}\t{}\t{}\t{:.4g}\n", labels, pos_name(targets_.pos),
                       features_->shape(a).key, features_->shape(b).key, fmt::join(features, " "));
}

void JudgedLists::add_lines_of_like_terms(TargetIndex a, std::string& lines) const {
  constexpr std::size_t kNearestTerms = 3;
  for (const Neighbor& b : std::span(lists_[a]).first(std::min(kNearestTerms, lists_[a].size()))) {
    if (features_->shape(a).shares_word_with(features_->shape(b.target)))
      add_feature_line("- - -", a, b.target, lines);
  }
}

std::filesystem::path read_features_path(SettingsReader& settings) {
  return settings.allow("features") ? settings.text("features", "") : "";
}

}  // namespace pds
