#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pds {

/// The highest order of a language model.
inline constexpr int kMaxOrder = 16;

struct DiscountRule {
  enum class Kind {
    kSingle,    ///< One D = n1 / (n1 + 2 n2) an order, unigrams undiscounted, as BerkeleyLM.
    kModified,  ///< Chen and Goodman's three discounts an order, as KenLM's lmplz.
    kFixed,     ///< `value` at every order.
  };
  Kind kind = Kind::kSingle;
  double value = 0;

  /// From "single", "modified" or a number. Anything else throws an Error that lists these.
  static DiscountRule parse(std::string_view text);
  std::string to_string() const;
};

struct PruneRule {
  enum class Kind {
    kNone,
    kBerkeley,    ///< Drops n-grams seen once whose length is at least max(4, order - 1).
    kThresholds,  ///< Drops m-grams seen at most thresholds[m - 1] times; the last one repeats.
  };
  Kind kind = Kind::kBerkeley;
  std::vector<std::uint32_t> thresholds;

  /// From "none", "berkeley" or thresholds such as "0,0,1". Anything else throws an Error.
  static PruneRule parse(std::string_view text);
  std::string to_string() const;
  /// An n-gram of `length` words, in a model of `order`, stays if it is seen more often than this.
  std::uint32_t threshold(int length, int order) const;
};

/// The defaults are the paper's.
struct KneserNeySettings {
  int order = 5;
  DiscountRule discount;
  PruneRule prune;

  /// Throws a UsageError that names the setting which is out of range.
  void check() const;
  /// "order=5 discount=single prune=berkeley".
  std::string to_string() const;
};

}  // namespace pds
