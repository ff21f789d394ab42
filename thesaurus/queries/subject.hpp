#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/search/corpus_part.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// What a question of meaning is about: the group of a pattern's occurrences in a part of the
/// corpus. An entry in the whole corpus is such a group whose neighbours were computed ahead, and
/// it reads the corpus only when its occurrences are asked for. Cheap to copy, and safe to share
/// between threads. The thesaurus must outlive it.
class Subject {
 public:
  /// Unless its answers are stored, a group needs so many occurrences, and may have so many.
  static constexpr std::size_t kFewestUses = 10;
  static constexpr std::size_t kMostUses = 10'000'000;

  /// The entries that the pattern names and that the part has often enough, likeliest first; if
  /// there are none, the one group of all its matches. Throws UnknownWord if those are too few.
  /// `pos` is a tag, or empty for any, and `where` has the conditions of the part.
  static std::vector<Subject> readings(const StoredThesaurus& thesaurus, std::string_view pattern,
                                       std::string_view pos,
                                       const std::vector<std::string>& where = {});
  /// The readings of two patterns that can be compared, likeliest first; at least one pair. Two
  /// entries must have the same tag.
  static std::vector<std::pair<Subject, Subject>> pairs(const StoredThesaurus& thesaurus,
                                                        const ScoreOptions& options);
  /// The same group in the documents that meet the conditions. Throws as `readings` does.
  Subject within(const std::vector<std::string>& where) const;

  const StoredThesaurus& thesaurus() const { return *thesaurus_; }
  /// Its frequency is that in the part.
  const Word& word() const { return word_; }
  /// The word or term of the vocabulary whose occurrences these are, or else kUnknownWord.
  WordId id() const { return id_; }
  /// That of the words that it is compared with.
  Pos tag() const { return tag_; }
  bool is_entry() const { return thesaurus_->index().has(id_); }
  bool is_stored() const { return is_entry() && part_ == nullptr; }
  /// Null for the whole corpus.
  const CorpusPart* part() const { return part_.get(); }
  /// In the order of the corpus.
  std::span<const Span> occurrences() const;

 private:
  using Part = std::shared_ptr<const CorpusPart>;

  Subject(const StoredThesaurus& thesaurus, WordId entry);
  /// Of enough `matches`.
  Subject(const StoredThesaurus& thesaurus, std::string_view pattern, Pos pos, Part part,
          BigVector<Span> matches);
  Subject restricted_to(Part part) const;

  const StoredThesaurus* thesaurus_;
  Word word_;
  WordId id_ = kUnknownWord;
  Pos tag_ = Pos::kNone;
  Part part_;
  std::shared_ptr<Lazy<BigVector<Span>>> occurrences_ = std::make_shared<Lazy<BigVector<Span>>>();
};

}  // namespace pds
