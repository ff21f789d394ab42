#include "lm/ngram/dense_model.hpp"

#include <algorithm>
#include <array>

namespace pds {

WordScore DenseModel::score(std::span<const WordId> history, WordId word) const {
  history = history.last(std::min(history.size(), levels_.size() - 1));
  // At m, the nodes of the m words that end before `next` and with it, for m up to the lengths.
  std::array<NodeId, kMaxOrder + 1> before{}, with{};
  int before_length = 0;
  int with_length = 0;
  for (std::size_t at = 0; at <= history.size(); ++at) {
    before = with;
    before_length = with_length;
    const WordId next = at < history.size() ? history[at] : word;
    SiblingKey key = with[1] = next;
    for (with_length = 1; with_length <= before_length; ++with_length) {
      const NodeRange siblings = level(with_length).children(before[with_length]);
      const NodeId node = level(with_length + 1).find(siblings, key);
      if (node == kNoNode) break;
      with[with_length + 1] = node;
      if (with_length + 2 > kLongestKeyedByWord) key = node - siblings.begin;
    }
  }
  double backoff = 0;
  for (int m = before_length; m >= with_length; --m) backoff += level(m).log10_backoff(before[m]);
  return {static_cast<float>(backoff + level(with_length).log10_probability(with[with_length])),
          with_length};
}

void DenseModel::save(const std::filesystem::path& path) const {
  ContainerWriter writer(path, kLanguageModelKind, provenance_);
  write_head(writer);
  writer.add_value("dense.bits", static_cast<std::uint32_t>(bits_.value_or(0)));
  write_levels("dense", writer);
  writer.commit();
}

bool DenseModel::is_in(const Container& container) {
  return container.has("dense.bits");
}

DenseModel::DenseModel(const Container& container, int threads)
    : Trie(container, "dense", threads) {
  if (const auto bits = container.read_value<std::uint32_t>("dense.bits"); bits > 0)
    bits_ = static_cast<int>(bits);
  // Each level must have as many nodes as the level before has children.
  std::size_t expected_size = vocabulary_.size();
  for (const DenseLevel& nodes : levels_) {
    const bool top = &nodes == &levels_.back();
    container.require(nodes.size() == expected_size && nodes.is_top_order() == top,
                      "the model's levels disagree");
    if (!top) expected_size = nodes.children(nodes.size()).begin;
  }
}

}  // namespace pds
