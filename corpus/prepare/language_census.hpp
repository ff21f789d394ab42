#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/passage.hpp"

namespace pds {

/// The bytes of a passage's text, or about those of its words.
std::size_t text_bytes(const Passage& passage);

/// The languages of a collection. Each stretch of a document is judged alone, by a sample. Those
/// with the same verdict are then judged together, since short ones may tell nothing alone, or pass
/// for a close relative.
class LanguageCensus {
 public:
  struct Verdict {
    /// Empty if it cannot be told. It lasts as long as the census.
    std::string_view code;
    bool is_declared = false;
  };

  /// Of consecutive passages of a document that has these fields.
  Verdict judge(std::span<const Passage> stretch, const Fields& fields);
  /// Counts a stretch that is taken into the corpus.
  void add(std::span<const Passage> stretch, Verdict verdict, bool starts_document);

  /// What the stretches with this verdict turn out to be. No verdict stays none.
  std::string confirmed(std::string_view code) const;
  /// The language of most of the text; English if that cannot be told.
  std::string prevailing() const;
  /// Such as "German (de), by its commonest words".
  std::string describe(const std::string& code) const;
  /// Such as "German (de): 3% of the text, in 2 documents, first at a.txt:1" for each language but
  /// these, the largest first.
  std::vector<std::string> others(const std::set<std::string>& own) const;
  /// Those that were too short, or too unlike prose, to judge.
  std::uint64_t untold_documents() const;

 private:
  struct Share {
    std::uint64_t bytes = 0;
    std::uint64_t declared_bytes = 0;
    std::uint64_t documents = 0;
    std::string first_place;
    std::string sample;  ///< Of what was not declared.
  };

  /// By confirmed code. The untold text counts too, if `with_untold` and it has a language as a
  /// whole.
  std::map<std::string, Share> pooled_shares(bool with_untold) const;

  std::set<std::string, std::less<>> codes_;
  std::map<std::string_view, Share> shares_;
};

}  // namespace pds
