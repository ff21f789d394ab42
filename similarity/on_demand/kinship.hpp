#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "corpus/store/token_pages.hpp"

namespace pds {

enum class Kinship : std::uint8_t {
  kNone,
  /// A word or term inside the group's phrase, as "force" is in "armed forces".
  kPart,
  /// One of the group's own words or phrases, or a term that has one inside it.
  kItself
};

/// How a group's occurrences are spelt.
class GroupSpelling {
 public:
  /// Of a word or term of the vocabulary.
  explicit GroupSpelling(std::string_view lemma);
  GroupSpelling(const TokenPages& tokens, std::span<const Span> sample);

  /// The commonest, as the lemma of a term would be: "armed_force", "give_up". Empty unless a third
  /// of the occurrences have it.
  const std::string& usual() const { return usual_; }
  /// Of a word or term with this lemma.
  Kinship kinship(std::string_view lemma) const;

 private:
  void add(std::string_view spelling);

  std::string usual_;
  /// As `phrase_key` gives them.
  std::set<std::string, std::less<>> wholes_;
  std::set<std::string, std::less<>> parts_;
};

}  // namespace pds
