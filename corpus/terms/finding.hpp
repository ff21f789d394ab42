#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {

/// The most multi-word terms that are found, since a build's time grows with the square of its
/// entries. A user's list may have any number.
inline constexpr std::size_t kMostFoundTerms = 5'000;

/// The phrases that have the shape of a term, occur `least` times, and hold together. Spellings
/// that the preprocessor reads as one make one term.
std::vector<Phrase> find_terms(const Corpus& corpus, std::uint64_t least, const Runtime& runtime,
                               const Preprocessor& preprocessor = Preprocessor());

/// A term a line, or a table with a column "term". Each comes once.
std::vector<std::string> read_term_list(const std::filesystem::path& file);
/// The terms of the list that have several words and occur, however seldom. Warns of the others.
std::vector<Phrase> find_listed_terms(const Corpus& corpus, std::span<const std::string> list,
                                      const Preprocessor& preprocessor, const Runtime& runtime);

/// The value of `--terms`: "auto", "none" or a file, which is read at once.
class TermChoice {
 public:
  explicit TermChoice(const std::string& choice = "none");

  bool is_none() const { return !is_auto_ && list_.empty(); }
  /// About the memory that `apply` takes, the tokens included.
  std::uint64_t bytes(std::uint64_t tokens, std::uint64_t min_count) const;
  /// The user's terms; none for "auto".
  const std::vector<std::string>& list() const { return list_; }
  /// The terms that `apply` joins, unless the choice is "none".
  std::vector<Phrase> find(const Corpus& plain, std::uint64_t min_count,
                           const Preprocessor& preprocessor, const Runtime& runtime) const;
  /// The joined text, or `plain` itself for "none".
  Corpus apply(Corpus plain, std::uint64_t min_count, const Preprocessor& preprocessor,
               const Runtime& runtime) const;

 private:
  bool is_auto_;
  std::vector<std::string> list_;
};

}  // namespace pds
