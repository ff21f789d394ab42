#pragma once

#include <array>

#include "similarity/senses/clustering.hpp"
#include "thesaurus/edits/given_senses.hpp"
#include "thesaurus/queries/subject.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {

/// The senses that a sample of a subject falls into, or those that the reader has given it.
class WordStudy {
 public:
  /// Of the pattern's likeliest reading, in the whole corpus. The thesaurus keeps the latest ones.
  static std::shared_ptr<const WordStudy> of(const StoredThesaurus& thesaurus,
                                             std::string_view pattern, std::string_view pos);
  /// The same, without warning of the edits that find nothing.
  static std::shared_ptr<const WordStudy> quietly_of(const StoredThesaurus& thesaurus,
                                                     std::string_view pattern,
                                                     std::string_view pos);
  explicit WordStudy(Subject subject);
  WordStudy(const WordStudy&) = delete;
  WordStudy& operator=(const WordStudy&) = delete;

  const Subject& subject() const { return subject_; }
  const Word& word() const { return subject_.word(); }
  /// By the corpus alone, best first.
  std::span<const WordId> neighbors() const { return neighbors_; }
  /// The words that it is compared with, commonest first.
  std::span<const WordId> alike() const { return alike_; }
  const UseModels& models() const { return models_; }
  const UseSpace& space() const { return space_; }
  std::span<const Span> occurrences() const { return subject_.occurrences(); }
  const GivenSenses& given() const { return given_; }
  std::size_t sense_count() const {
    return given_.names.empty() ? centres_.size() : given_.names.size();
  }
  /// The sampled uses of a sense, from 0, without those that the reader chose.
  std::vector<Span> sample_of_sense(std::size_t sense) const;
  /// Those in two clusters, the larger first. The second may be empty.
  std::array<std::vector<Span>, 2> halves_of_sense(std::size_t sense) const;
  /// A row for each of some occurrences of the word.
  DenseRows vectors_of(std::span<const Span> occurrences) const;
  /// From 0, for occurrences of the word with these vectors.
  std::vector<std::size_t> senses_of(std::span<const Span> occurrences,
                                     const DenseRows& vectors) const;
  std::vector<std::size_t> senses_of(std::span<const Span> occurrences) const;
  /// Under conditions, the senses that those documents have, as they are there.
  WordSenses describe(std::size_t top, const std::vector<std::string>& where = {}) const;

 private:
  /// One for each of the given examples.
  DenseRows centres_of_given(const DenseRows& of_sample) const;
  /// With all the neighbours that were found, and none for a single sense. The `sample` of the
  /// `occurrences` has these slots and vectors.
  std::vector<Sense> describe_senses(std::span<const Span> sample,
                                     std::span<const Span> occurrences, std::span<const Slot> slots,
                                     const DenseRows& vectors) const;

  const StoredThesaurus& thesaurus_;
  Subject subject_;
  UseModels models_;
  std::vector<WordId> neighbors_;
  std::vector<WordId> alike_;
  std::vector<Span> sample_;
  GivenSenses given_;
  UseSpace space_;
  DenseRows centres_{0, 0};
  /// Of each of the sample: its nearest centre.
  std::vector<std::size_t> nearest_;
  std::vector<Sense> described_;
};

}  // namespace pds
