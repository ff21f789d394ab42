#include "lm/kernel/template_model.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "lm/kernel/dense_ops.hpp"

namespace pds {
namespace {

/// Adds the weights of one context's templates. The model holds the prefix and the suffix of each
/// of its n-grams, so a filler of template (j, r) is a filler of (j, r - 1) and of (j - 1, r).
class TemplateSearch {
 public:
  TemplateSearch(const LanguageModel& model, const SlotIndex& index, const SlotContext& context,
                 std::span<double> weights)
      : model_(model),
        index_(index),
        context_(context),
        weights_(weights),
        reach_(weights.size()) {}

  void add_all() {
    add_without_left_words();
    const int most = std::min(static_cast<int>(context_.left.size()), model_.order() - 1);
    for (int left = 1; left <= most; ++left) {
      const NodeId prefix = model_.find(context_.left.last(left));
      if (prefix == kNoNode) break;
      add_after(left, prefix);
    }
  }

 private:
  /// An n-gram that may go on with the next word of the context.
  struct Candidate {
    WordId filler;
    NodeId node;
    int most_right;
    NodeRange children;
  };

  int most_right(int left) const {
    return std::min(static_cast<int>(context_.right.size()), model_.order() - 1 - left);
  }
  bool ends_window(int right) const { return right == static_cast<int>(context_.right.size()); }

  void add_without_left_words() {
    for (int right = 1; right <= most_right(0); ++right) {
      const int length = right + 1;
      const NodeId suffix = model_.find(context_.right.first(right));
      if (suffix == kNoNode) return;
      if (!index_.has_extensions(length)) {
        extend(0, right);
        continue;
      }
      const bool is_searched_on = right < most_right(0) && !index_.has_extensions(length + 1);
      const auto log10_rho = index_.log10_rho(length);
      const bool is_last = ends_window(right);
      const auto ngrams = index_.extensions(length, suffix);
      double* const weights = weights_.data();
      std::uint8_t* const reach = reach_.data();
      for (const auto [filler, node, log10_phi] : ngrams) {
        weights[filler] += is_last ? log10_rho[node] : log10_phi;
        reach[filler] = static_cast<std::uint8_t>(right);
      }
      if (!is_searched_on) continue;
      for (const auto& ngram : ngrams) {
        candidates_.push_back({ngram.filler, ngram.node, most_right(0), {}});
      }
    }
  }

  void add_after(int left, NodeId prefix) {
    const TrieLevel level = model_.level(left + 1);  // A copy that the stores cannot alias.
    const auto log10_rho = index_.log10_rho(left + 1);
    const NodeRange nodes = model_.level(left).children(prefix);
    const bool is_last = ends_window(0);
    double* const weights = weights_.data();
    std::uint8_t* const reach = reach_.data();
    candidates_.resize(nodes.size());
    Candidate* const candidates = candidates_.data();
    std::size_t kept = 0;
    for (NodeId node = nodes.begin; node < nodes.end; ++node) {
      const WordId filler = level.word(node);
      weights[filler] += log10_rho[node] + (is_last ? 0.0 : level.log10_backoff(node));
      // With one more left word, a filler reaches no further right than it did without it.
      const int most_right = std::exchange(reach[filler], 0);
      candidates[kept] = {filler, node, most_right, {}};
      kept += most_right > 0;
    }
    candidates_.resize(kept);
    for (int right = 1; right <= most_right(left); ++right) extend(left, right);
  }

  /// From the candidates of template (left, right - 1) to those of (left, right). Each loop starts
  /// the cache misses of the next.
  void extend(int left, int right) {
    constexpr std::size_t kAhead = 16;
    const TrieLevel& parents = model_.level(left + right);
    const TrieLevel& level = model_.level(left + right + 1);
    const auto log10_rho = index_.log10_rho(left + right + 1);
    const WordId word = context_.right[right - 1];
    const std::size_t count = candidates_.size();

    for (std::size_t i = 0; i < count; ++i) {
      if (i + kAhead < count) parents.prefetch_record(candidates_[i + kAhead].node);
      candidates_[i].children = TrieLevel::candidates(parents.children(candidates_[i].node), word);
    }
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + kAhead < count) {
        const NodeRange upcoming = candidates_[i + kAhead].children;
        level.prefetch_word(upcoming.begin + upcoming.size() / 2);
      }
      const NodeId node = level.find(candidates_[i].children, word);
      if (node == kNoNode) continue;
      level.prefetch_record(node);
      __builtin_prefetch(&log10_rho[node]);
      candidates_[found++] = {candidates_[i].filler, node, candidates_[i].most_right, {}};
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < found; ++i) {
      const Candidate ngram = candidates_[i];
      weights_[ngram.filler] +=
          log10_rho[ngram.node] + (ends_window(right) ? 0.0 : level.log10_backoff(ngram.node));
      reach_[ngram.filler] = static_cast<std::uint8_t>(right);
      if (ngram.most_right > right) candidates_[kept++] = ngram;
    }
    candidates_.resize(kept);
  }

  const LanguageModel& model_;
  const SlotIndex& index_;
  SlotContext context_;
  std::span<double> weights_;
  /// For each filler, the most right words of a template that has it, at the last left length.
  std::vector<std::uint8_t> reach_;
  std::vector<Candidate> candidates_;
};

}  // namespace

TemplateModel::TemplateModel(const LanguageModel& model, SlotIndex index,
                             std::vector<TrieLevel> slot_first)
    : model_(model), index_(std::move(index)), slot_first_(std::move(slot_first)) {
  const TrieLevel& unigrams = model.level(1);
  for (WordId word = 0; word < unigrams.size(); ++word) {
    const double log10_rho = is_filler(word) ? unigrams.log10_probability(word)
                                             : -std::numeric_limits<double>::infinity();
    unigram_log10_rho_.push_back(log10_rho);
    unigram_log10_phi_.push_back(log10_rho + unigrams.log10_backoff(word));
  }
}

void TemplateModel::log10_weights(const SlotContext& context, std::span<double> weights) const {
  std::ranges::copy(context.right.empty() ? unigram_log10_rho_ : unigram_log10_phi_,
                    weights.begin());
  TemplateSearch(model_, index_, context, weights).add_all();
}

void TemplateModel::fill(const SlotContext& context, std::span<double> probabilities) const {
  log10_weights(context, probabilities);
  normalize_log10(probabilities);
}

}  // namespace pds
