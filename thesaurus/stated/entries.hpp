#pragma once

#include <functional>
#include <span>
#include <string>
#include <unordered_map>

#include "corpus/statements/phrase_reader.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {

/// The nouns of a thesaurus and their lists, by the phrases of its corpus. The arguments must
/// outlive this.
class NounEntries {
 public:
  NounEntries(const PhraseReader& reader, const ThesaurusIndex& index);
  /// Of one that is being built. `terms` may be null.
  NounEntries(const PhraseReader& reader, const Vocabulary& vocabulary, const Terms* terms,
              const NeighborTable& table);

  const PhraseReader& reader() const { return reader_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  /// The commonest noun, name or term of this spelling, or else kUnknownWord.
  WordId of(Span phrase) const;
  bool has_list(WordId word) const { return !neighbors_(word).empty(); }
  /// That the two can replace each other; 0 if neither lists the other, or the lists have none.
  double confidence(WordId a, WordId b) const;
  bool are_opposites(WordId a, WordId b) const;

 private:
  void add_all(WordId first_term, const std::function<Span(WordId)>& occurrence_of);
  std::uint8_t mark_in(WordId word, WordId other) const;

  const PhraseReader& reader_;
  const Vocabulary& vocabulary_;
  std::function<std::span<const StoredNeighbor>(WordId)> neighbors_;
  std::function<std::span<const std::uint8_t>(WordId)> marks_;
  std::unordered_map<std::string, WordId> by_key_;
};

}  // namespace pds
