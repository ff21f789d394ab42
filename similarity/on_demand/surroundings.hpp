#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "corpus/store/token_pages.hpp"

// What can be counted in the words around a group's occurrences, with no model.
namespace pds {

/// The plain words before an occurrence and after it, the nearest first. The boundary of the
/// sentence fills a side up.
using Surroundings = std::array<std::array<WordId, 5>, 2>;

std::vector<Surroundings> surroundings_of(const TokenPages& tokens, std::span<const Span> spans);

/// What the counts need of each word of a vocabulary.
struct ContextTraits {
  /// The corpus has so many `tokens`.
  ContextTraits(const Vocabulary& vocabulary, std::uint64_t tokens);

  struct Traits {
    /// Of the tokens.
    float share;
    float log_share;
    /// As a partner in lists. It is less for a common word, which has many partners.
    float weight_in_lists;
    Pos tag;
    bool is_word;
    /// A comma or a conjunction.
    bool joins;
  };
  std::vector<Traits> of;
};

/// The cosines that the opinions of these names give two words in a build.
struct ContextCosines {
  float ifv = 0;
  float topic = 0;
  float coordination = 0;
};

/// A group's three vectors of context features, for comparing others with. For one thread.
class ContextVectors {
 public:
  /// `word` stands for the group in others' lists, and may be kUnknownWord. `traits` must outlive
  /// this.
  ContextVectors(const ContextTraits& traits, Pos tag, WordId word,
                 std::span<const Surroundings> uses);

  ContextCosines cosines(WordId other, std::span<const Surroundings> uses);

 private:
  /// A view has a place for each word, and `ifv` has one for each word at each of four offsets.
  struct Feature {
    std::uint32_t offset;
    WordId word;
    float weight;
  };

  void count(std::uint32_t offset, WordId word);
  std::size_t place_of(const Feature& feature) const {
    return feature.offset * traits_.of.size() + feature.word;
  }
  /// Each of these gives a vector of length 1 or 0, which lasts until the next call.
  std::span<const Feature> associations(std::span<const Surroundings> uses, bool is_positional);
  std::span<const Feature> partners(WordId word, std::span<const Surroundings> uses);
  std::span<const Feature> finish();

  const ContextTraits& traits_;
  Pos tag_;
  /// By place. The counts are 0 between calls.
  std::vector<float> own_;
  std::vector<float> counts_;
  std::vector<Feature> features_;
};

/// The probability that a group fills a slot, from its own occurrences alone. No slot model knows
/// a phrase, a rare word, or a word in one part of the corpus. By Bayes' rule the odds are its
/// share of the tokens, times how much likelier the two words on each side are beside it than
/// anywhere. Those likelihoods are smoothed by absolute discounting.
class OwnCounts {
 public:
  /// `uses` are a sample of the group. `traits` must outlive this.
  OwnCounts(const ContextTraits& traits, std::span<const Surroundings> uses, double share);

  /// A slot that `is_own`, being one of the `uses`, is judged by the others.
  double probability(const Surroundings& slot, bool is_own) const;

 private:
  struct Side {
    std::unordered_map<WordId, double> nearest;
    std::unordered_map<std::uint64_t, double> pairs;
    /// By the nearest word: how many different words were seen beyond it.
    std::unordered_map<WordId, double> beyond;
  };

  const ContextTraits& traits_;
  double uses_;
  double share_;
  std::array<Side, 2> sides_;
};

}  // namespace pds
