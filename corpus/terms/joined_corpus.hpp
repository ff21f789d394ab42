#pragma once

#include "corpus/store/stored_corpus.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {

/// The joined text, read from the stored plain one as it is asked for. Without terms they are the
/// same.
class JoinedCorpus {
 public:
  /// Both must outlive this and its slots.
  JoinedCorpus(const StoredCorpus& plain, std::span<const Join> joins)
      : plain_(plain), joins_(joins) {}

  const StoredCorpus& plain() const { return plain_; }
  Span span_of(Position joined) const { return plain_span(joins_, joined); }
  Slot slot(Position joined) const;
  /// The slot of any span of the plain text, with `entry` as its one token. It has a position only
  /// if the joined text has that token there.
  Slot slot_around(Span span, WordId entry) const;

 private:
  const StoredCorpus& plain_;
  std::span<const Join> joins_;
};

}  // namespace pds
