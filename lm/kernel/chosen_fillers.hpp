#pragma once

#include <memory_resource>
#include <unordered_map>
#include <vector>

#include "lm/kernel/window_model.hpp"
#include "lm/ngram/language_model.hpp"
#include "lm/ngram/trie_searches.hpp"

namespace pds {

/// Scores the same few fillers in many slots, and needs no index beside the trie. A template is a
/// slot with some of the words around it. The fillers that make it a stored n-gram are sought once,
/// among those of its two shorter templates, and kept for the next slot that has it.
class ChosenFillers {
 public:
  /// Both must outlive this.
  ChosenFillers(const LanguageModel& model, std::span<const WordId> fillers);

  /// Sets each score to the filler's log10_filled_window; to minus infinity if it is no filler.
  void score(const SlotContext& context, std::span<double> scores);

 private:
  /// A stored n-gram that has a filler in it.
  struct Match {
    std::uint32_t place;  ///< In `fillers_`.
    NodeRange children;
    float probability;
    float backoff;
    /// The probability, less what backing off would give: log10 rho of SlotIndex.
    double gain;
  };
  /// What goes with a search for a match.
  struct Sought {
    std::uint32_t place;
    NodeId found;
    double backed_off;
  };
  struct Template {
    /// Its part of `matches_`, by rising place.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    /// Of the words before the slot, if it ends in the slot.
    float left_backoff = 0;

    bool empty() const { return begin == end; }
  };

  /// The template `left _`, from that which lacks its first word.
  Template extend_left(Template suffix, std::span<const WordId> left);
  /// The template of `length` words that is `prefix` and then `word`. `suffix` lacks its first
  /// word; if that is the slot, there is none, and the rest has `suffix_probability`.
  Template extend_right(Template prefix, WordId word, int length, const Template* suffix,
                        float suffix_probability);
  /// Does the first `searches` in `level`, and makes a template of what they find.
  Template find_sought(const TrieLevel& level, std::size_t searches);
  std::span<const Match> matches_of(Template one) const {
    return std::span(matches_).subspan(one.begin, one.end - one.begin);
  }

  const LanguageModel& model_;
  std::span<const WordId> fillers_;
  std::vector<Match> matches_;
  /// Working space, with room for every filler.
  TrieSearches searches_;
  std::vector<Sought> sought_;
  std::vector<float> of_suffix_;
  std::pmr::monotonic_buffer_resource arena_;
  /// By the `begin` of the shorter template, and the word that is added to it.
  std::pmr::unordered_map<std::uint64_t, Template> to_left_{&arena_};
  std::pmr::unordered_map<std::uint64_t, Template> to_right_{&arena_};
};

}  // namespace pds
