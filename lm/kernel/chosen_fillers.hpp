#pragma once

#include <unordered_map>
#include <vector>

#include "lm/kernel/window_model.hpp"
#include "lm/ngram/language_model.hpp"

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
  void seek(NodeRange siblings, WordId last_word, Sought sought);
  /// Makes a template of the sought n-grams that `level` has.
  Template find_sought(const TrieLevel& level);
  /// The same, once the searches are done.
  Template take_found(const TrieLevel& level);

  const LanguageModel& model_;
  std::span<const WordId> fillers_;
  std::vector<Match> matches_;
  std::vector<TrieLevel::Search> searches_;
  std::vector<Sought> sought_;
  /// By the `begin` of the shorter template, and the word that is added to it.
  std::unordered_map<std::uint64_t, Template> to_left_;
  std::unordered_map<std::uint64_t, Template> to_right_;
};

}  // namespace pds
