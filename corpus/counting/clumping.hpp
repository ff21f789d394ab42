#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Rates and their differences, where a word comes in clumps. If a count varies between documents
// d times as much as chance alone would make it (Kish's design effect), it is worth a count d times
// smaller, and the exact Poisson or binomial method is applied to that (Korn and Graubard 1998).
namespace pds {

/// Sums over some documents, each of n tokens. Whole numbers add up alike in any order.
struct LengthSums {
  std::uint64_t documents = 0;
  std::uint64_t tokens = 0;
  std::uint64_t squares = 0;

  void add(std::uint64_t n) { *this += {1, n, n * n}; }
  void operator+=(const LengthSums& other) {
    *this = {documents + other.documents, tokens + other.tokens, squares + other.squares};
  }
};

/// The same for the x uses that each has of a word.
struct UseSums {
  /// Those with a use.
  std::uint32_t documents = 0;
  std::uint32_t uses = 0;
  std::uint64_t squares = 0;
  /// Of x n.
  std::uint64_t products = 0;

  void add(std::uint32_t x, std::uint64_t n) {
    *this += {x > 0 ? 1U : 0U, x, std::uint64_t{x} * x, x * n};
  }
  void operator+=(const UseSums& other) {
    *this = {documents + other.documents, uses + other.uses, squares + other.squares,
             products + other.products};
  }
};

struct UsesInPart {
  UseSums word;
  LengthSums part;

  void add(std::uint32_t x, std::uint64_t n) {
    word.add(x, n);
    part.add(n);
  }
  void operator+=(const UsesInPart& other) {
    word += other.word;
    part += other.part;
  }
  /// Uses a token.
  double rate() const {
    return part.tokens == 0 ? 0 : word.uses / static_cast<double>(part.tokens);
  }
};

struct RateInterval {
  double low = 0;
  double high = 0;
};

/// The 95% interval of one word's rate in each part. A part with few documents or few uses borrows
/// its design effect from the others, and one with a single document from its neighbours in the
/// list.
std::vector<RateInterval> rate_intervals(std::span<const UsesInPart> parts);

struct RateContrast {
  /// Hardie's: log2 of the ratio of the rates, with a half for a count of 0.
  double log_ratio = 0;
  /// The end of its 99.9% interval that is nearer to 0; or 0. Evert (2022) ranks by such a bound.
  double sure_log_ratio = 0;
  /// Two-sided.
  double p = 1;
  /// By the counts as they are, of which one may be 0.
  bool is_commoner_in_a = false;
};

RateContrast contrast_rates(const UsesInPart& a, const UsesInPart& b);
/// With text of which only the totals are known. It is taken to clump as `a` does.
RateContrast contrast_rates(const UsesInPart& a, double uses_b, double tokens_b);

}  // namespace pds
