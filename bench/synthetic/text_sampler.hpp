#pragma once

#include <cstdint>
#include <vector>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "base/runtime.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

/// Draws sentences from an interpolated model, such as `estimate_kneser_ney` makes. There
///
///     p(w | h) = own(hw) + backoff(h) p(w | h without its first word)
///
/// with no `own` below 0, so a draw either takes a stored n-gram or goes on to the shorter history.
class TextSampler {
 public:
  TextSampler(const LanguageModel& model, const Runtime& runtime);

  /// Each ends in </s> and lacks <s>. They are drawn side by side, to wait for memory together.
  std::vector<WordId> sentences(std::size_t count, Random random) const;

 private:
  /// Probabilities are in units of 2^-32. The first node is the empty history.
  struct Node {
    WordId word;
    std::uint32_t own_so_far;  ///< Of this node and the siblings before it.
    std::uint32_t own_of_children;
    NodeId first_child;
    NodeId suffix;
  };
  struct Draw;

  bool step(Draw& draw, Random& random) const;
  NodeRange children(NodeId node) const {
    return {nodes_[node].first_child, nodes_[node + 1].first_child};
  }

  BigVector<Node> nodes_;
};

}  // namespace pds
