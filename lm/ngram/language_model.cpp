#include "lm/ngram/language_model.hpp"

#include <algorithm>

namespace pds {

NodeId LanguageModel::find(std::span<const WordId> ngram) const {
  if (ngram.size() > levels_.size()) return kNoNode;
  NodeId node = ngram.front();
  for (std::size_t length = 1; length < ngram.size() && node != kNoNode; ++length) {
    node = find_child(static_cast<int>(length), node, ngram[length]);
  }
  return node;
}

double LanguageModel::log10_probability(std::span<const WordId> history, WordId word) const {
  double backoff = 0;
  for (int length = static_cast<int>(std::min(history.size(), levels_.size() - 1)); length > 0;
       --length) {
    const NodeId context = find(history.last(length));
    if (context == kNoNode) continue;
    const NodeId ngram = find_child(length, context, word);
    if (ngram != kNoNode) return backoff + level(length + 1).log10_probability(ngram);
    backoff += level(length).log10_backoff(context);
  }
  return backoff + level(1).log10_probability(word);
}

void LanguageModel::save(const std::filesystem::path& path) const {
  ContainerWriter writer(path, kLanguageModelKind, provenance_);
  write(writer);
  writer.commit();
}

void LanguageModel::write(ContainerWriter& writer) const {
  write_head(writer);
  write_levels("lm", writer);
}

LanguageModel LanguageModel::read(const Container& container, int threads) {
  LanguageModel model(container, "lm", threads);
  // Each level must have as many nodes as the level before has children, and the last has none.
  std::size_t expected_size = model.vocabulary_.size();
  for (const TrieLevel& nodes : model.levels_) {
    container.require(nodes.size() == expected_size, "the model's levels disagree");
    expected_size = nodes.first_child(nodes.size());
  }
  container.require(expected_size == 0, "the model's levels disagree");
  return model;
}

}  // namespace pds
