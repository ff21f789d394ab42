#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "corpus/languages/tagger/choices.hpp"
#include "corpus/languages/tagger/morphology/dictionary.hpp"
#include "corpus/languages/tagger/splitting/pieces.hpp"
#include "corpus/languages/tagger/treebank.hpp"

namespace pds {

/// Decides between two pieces without a space whether a word ends there. So it learns a treebank's
/// elisions ("l'" + "eau"), hyphens, numbers and abbreviations.
class WordEnds {
 public:
  WordEnds(std::span<const TreebankSentence> sentences, const ListedWords& listed,
           const Dictionary& dictionary, std::uint64_t seed);

  /// Replaces `words` with the pieces, joined into written tokens.
  void join(std::span<const TextPiece> pieces, const Dictionary& dictionary,
            std::vector<TextPiece>& words) const;

  /// As the sections "tagger.marked_words" and "tagger.end_weights".
  void write(ContainerWriter& writer) const;
  explicit WordEnds(const Container& container);

 private:
  /// Of the pieces [begin, end): whether the treebank has them as one token in this very place.
  using IsToken = std::function<bool(std::size_t begin, std::size_t end)>;
  using Visit = std::function<void(std::size_t piece, std::span<const Feature> features)>;

  /// Describes the place before each of the pieces (begin, end), which have no space between them.
  void describe(std::span<const TextPiece> pieces, std::size_t begin, std::size_t end,
                const Dictionary& dictionary, const IsToken& is_token, const Visit& visit) const;

  /// The words of several pieces, by their hashes with capitals and without. Counts are 1 in a
  /// file.
  std::unordered_map<Feature, int> marked_words_;
  ChoiceWeights weights_;
};

}  // namespace pds
