#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "thesaurus/edits/sense_rows.hpp"

namespace pds {

/// The senses that the reader has given a subject, as uses of this corpus. There may be none.
struct GivenSenses {
  /// Some uses of one sense that are taken to be alike.
  struct Examples {
    std::size_t sense = 0;
    /// Whether the reader chose them. Else they were clustered, and may yet follow chosen ones.
    bool is_chosen = false;
    /// Rising, at least one, and in no other Examples.
    std::vector<Span> uses;
  };

  /// From the thesaurus's sheet. The uses of `sample` stand against a sense that is alone.
  static GivenSenses read(const Subject& subject, std::span<const Span> sample);

  /// The place in `examples` of those that have this use.
  std::optional<std::size_t> examples_with(Span use) const;
  /// There is a centre for each of `examples`. Without any, each centre is a sense.
  std::size_t sense_of_centre(std::size_t centre) const {
    return examples.empty() ? centre : examples[centre].sense;
  }
  /// Of a use whose vector is nearest to that centre.
  std::size_t sense_of(Span use, std::size_t nearest) const;
  /// If the reader chose one for it.
  std::optional<std::size_t> chosen_sense(Span use) const;
  /// Adds a few of the `occurrences` for any examples that their rising `sample` has missed.
  void add_missing(std::vector<Span>& sample, std::span<const Span> occurrences) const;
  /// How many of the `occurrences` each sense has, given the `senses` of a sample of them. Chosen
  /// uses are counted, and only the others estimated.
  std::vector<double> estimate_counts(std::span<const Span> occurrences,
                                      std::span<const Span> sample,
                                      std::span<const std::size_t> senses,
                                      std::size_t sense_count) const;

  /// In the order of the sheet, of those that have examples.
  std::vector<std::string> names;
  std::vector<Examples> examples;
  /// Each pattern, quote and group of the sheet, with how many uses it has found.
  std::vector<SenseEdit> edits;
  /// Of what was not found.
  std::vector<std::string> warnings;
};

/// The subject's uses that overlap a match. `warnings` hears if many matches hold none.
std::vector<Span> uses_in_matches(const Subject& subject, const std::string& pattern,
                                  std::vector<std::string>& warnings);

}  // namespace pds
