#pragma once

#include "similarity/senses/clustering.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {

/// The senses that a sample of a group falls into.
class WordStudy {
 public:
  /// Of the pattern's likeliest reading, in the whole corpus.
  static std::shared_ptr<const WordStudy> of(const StoredThesaurus& thesaurus,
                                             std::string_view pattern, std::string_view pos);
  /// Of all the word's occurrences. The thesaurus keeps the latest ones.
  static std::shared_ptr<const WordStudy> of(const StoredThesaurus& thesaurus, WordId word);
  /// The group has occurrences, in the order of the plain text, and its word is an entry.
  WordStudy(const StoredThesaurus& thesaurus, const Group& group);
  WordStudy(const WordStudy&) = delete;
  WordStudy& operator=(const WordStudy&) = delete;

  Word word() const { return thesaurus_.index().word(word_); }
  const UseModels& models() const { return models_; }
  const UseSpace& space() const { return space_; }
  std::span<const Span> occurrences() const { return occurrences_; }
  std::size_t sense_count() const { return centres_.size(); }
  /// From 0, for occurrences of the word with these vectors.
  std::vector<std::size_t> senses_of(std::span<const Span> occurrences,
                                     const DenseRows& vectors) const;
  std::vector<std::size_t> senses_of(std::span<const Span> occurrences) const;
  WordSenses describe(std::size_t top) const;

 private:
  void describe_senses(std::span<const Slot> slots, const DenseRows& vectors);

  const StoredThesaurus& thesaurus_;
  WordId word_;
  UseModels models_;
  std::vector<Span> occurrences_;
  std::vector<Span> sample_;
  UseSpace space_;
  DenseRows centres_{0, 0};
  /// Of each of the sample.
  std::vector<std::size_t> senses_;
  /// With all the neighbours that were found, and none for a single sense.
  std::vector<Sense> described_;
};

}  // namespace pds
