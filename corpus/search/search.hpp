#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "corpus/search/corpus_part.hpp"

namespace pds {

/// The occurrences of a pattern in a part of a corpus. docs/patterns.md has the syntax. A match
/// lies within a sentence, is the longest that starts at its token, and is not inside an earlier
/// one. No result depends on the number of threads.
class Search {
 public:
  /// `pos`, if it is given, is the tag of the pattern's last word. A wrong pattern is a UsageError
  /// that points at the place. One that matches nothing is no error.
  Search(CorpusPart part, std::string_view pattern, const Runtime& runtime, Pos pos = Pos::kNone);

  const CorpusPart& part() const;
  /// Of a pattern that is always one token long: the lemmas that it may match, commonest first.
  /// Else empty.
  std::vector<LemmaId> lemmas() const;

  /// At once for one token in the whole corpus.
  std::uint64_t count() const;
  /// The first `most`, in the order of the corpus. The search ends there.
  BigVector<Span> first(std::size_t most = SIZE_MAX) const;
  /// `most` of them drawn uniformly, or all, in the order of the corpus, and how many there are.
  struct Sample {
    std::vector<Span> spans;
    std::uint64_t total = 0;
  };
  Sample sample(std::size_t most, std::uint64_t seed) const;
  /// Gives all of them to `visit` in runs, each in the order of the corpus, from the runtime's
  /// threads at once. `worker` is below their number.
  void visit(const std::function<void(std::span<const Span> run, int worker)>& visit) const;

 private:
  class Scanner;
  std::shared_ptr<const Scanner> scanner_;
};

}  // namespace pds
