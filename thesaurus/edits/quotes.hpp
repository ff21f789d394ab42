#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "thesaurus/queries/subject.hpp"

// An edit names a use by its words, since positions, line numbers and paths all change when a
// thesaurus is built from other documents or with other settings.
namespace pds {

struct QuotedUse {
  /// "on the muddy [bank] of the river"
  std::string quote;
  /// "FILE:LINE", "FILE", or empty.
  std::string source;

  bool operator==(const QuotedUse&) const = default;
};

/// Whether the text has one word or phrase in square brackets.
bool is_marked_quote(std::string_view text);
QuotedUse quote_use(const StoredThesaurus& thesaurus, Span use);

/// For each quote, the subject's uses that have its words around them, whatever their case,
/// punctuation and spacing. With a source, it is those nearest to that line in the file whose path
/// ends most alike; or the only one, if no file of that name has any.
std::vector<std::vector<Span>> find_quoted(const Subject& subject,
                                           std::span<const QuotedUse> quotes);

}  // namespace pds
