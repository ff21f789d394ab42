#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "base/store/container.hpp"
#include "corpus/vocabulary.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"

namespace pds {

/// What a model has in both layouts: its words, and a Level for each length of n-gram.
template <class Level>
class Trie {
 public:
  Trie(Vocabulary vocabulary, std::vector<Level> levels, Provenance provenance)
      : vocabulary_(std::move(vocabulary)),
        levels_(std::move(levels)),
        provenance_(std::move(provenance)) {}
  /// Maps a stored one, whose levels' sections start with `layout`. Each level is checked alone,
  /// and the caller checks that they agree.
  Trie(const Container& container, const std::string& layout, int threads)
      : vocabulary_(Vocabulary::read(container, "lm.vocabulary")),
        provenance_(container.provenance()) {
    const auto order = container.read_value<std::uint32_t>("lm.order");
    container.require(order >= 1 && order <= kMaxOrder, "the model's order is out of range");
    std::vector<std::optional<Level>> checked(order);
    parallel_for(order, threads, [&](std::size_t index, int) {
      const std::size_t length = order - index;  // The large levels first.
      checked[length - 1] = Level::read(container, layout + "." + std::to_string(length));
    });
    for (std::optional<Level>& nodes : checked) levels_.push_back(std::move(*nodes));
  }

  int order() const { return static_cast<int>(levels_.size()); }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Provenance& provenance() const { return provenance_; }
  /// The n-grams of `length` words, from 1 to `order()`.
  const Level& level(int length) const { return levels_[length - 1]; }
  std::vector<Level> take_levels() && { return std::move(levels_); }
  std::uint64_t ngram_count() const {
    std::uint64_t count = 0;
    for (const Level& nodes : levels_) count += nodes.size();
    return count;
  }
  /// The size of the trie, in memory and on disk.
  std::uint64_t bytes() const {
    std::uint64_t total = 0;
    for (const Level& nodes : levels_) total += nodes.bytes();
    return total;
  }
  /// In a mapped file's small pages, nearly every look-up in a large model also misses the cache of
  /// addresses (TLB). The copy takes about as long as reading the model, so it pays for long work.
  void copy_to_huge_pages() {
    for (Level& nodes : levels_) nodes = nodes.in_huge_pages();
  }

 protected:
  void write_head(ContainerWriter& writer) const {
    writer.add_value("lm.order", static_cast<std::uint32_t>(order()));
    vocabulary_.write(writer, "lm.vocabulary");
  }
  void write_levels(const std::string& layout, ContainerWriter& writer) const {
    for (int length = 1; length <= order(); ++length)
      level(length).write(writer, layout + "." + std::to_string(length));
  }

  Vocabulary vocabulary_;
  std::vector<Level> levels_;
  Provenance provenance_;
};

}  // namespace pds
