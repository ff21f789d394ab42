#pragma once

#include <span>
#include <vector>

#include "base/lazy.hpp"
#include "base/store/container.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {

/// As the sections "phrases.*", without the vocabulary.
void write_terms(ContainerWriter& writer, const Terms& terms);

/// Those sections, each read when it is first needed. A file without them has no terms.
class StoredTerms {
 public:
  /// `entries` is the size of the vocabulary, terms included.
  StoredTerms(const Container& file, WordId entries);

  WordId first() const { return first_; }
  bool is_term(WordId id) const { return id >= first_; }
  const TermTable& table() const;
  std::span<const Span> occurrences(WordId term) const;
  std::span<const Join> joins() const;

 private:
  Container file_;
  WordId entries_;
  WordId first_;
  Lazy<TermTable> table_;
  /// By term.
  std::vector<Lazy<std::vector<Span>>> occurrences_;
  Lazy<BigVector<Join>> joins_;
};

}  // namespace pds
