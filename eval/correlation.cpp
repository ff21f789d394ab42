#include "eval/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace pds {
namespace {

/// The ranks of `gold` and of every run, on the items that they all have.
class SharedItems {
 public:
  SharedItems(const Ranks& gold, std::span<const Ranks> runs, std::span<const Ranks> more = {}) {
    std::vector<const Ranks*> all = {&gold};
    for (const Ranks& run : runs) all.push_back(&run);
    for (const Ranks& run : more) all.push_back(&run);
    columns_.resize(all.size());
    for (std::size_t item = 0; item < gold.size(); ++item) {
      const auto lacks = [&](const Ranks* ranks) { return (*ranks)[item] == 0; };
      if (std::any_of(all.begin(), all.end(), lacks)) continue;
      for (std::size_t i = 0; i < all.size(); ++i) columns_[i].push_back((*all[i])[item]);
    }
    for (const Ranks* ranks : all) {
      for (const std::uint32_t rank : *ranks) levels_ = std::max<std::size_t>(levels_, rank + 1);
    }
  }

  std::size_t size() const { return columns_.front().size(); }
  std::vector<int> each_once() const { return std::vector<int>(size(), 1); }
  bool gold_varies() const { return centre(columns_.front(), each_once()).squares > 0; }

  /// The mean correlation with the gold of `count` runs from `first`, each item taken `times`.
  std::optional<double> correlation(std::size_t first, std::size_t count,
                                    std::span<const int> times) const {
    const Ranks& gold = columns_.front();
    const Centred x = centre(gold, times);
    double sum = 0;
    for (const Ranks& run : std::span(columns_).subspan(1 + first, count)) {
      const Centred y = centre(run, times);
      if (x.squares == 0 || y.squares == 0) return std::nullopt;
      double products = 0;
      for (std::size_t i = 0; i < times.size(); ++i) {
        products += times[i] * x.by_level[gold[i]] * y.by_level[run[i]];
      }
      sum += products / std::sqrt(x.squares * y.squares);
    }
    return sum / static_cast<double>(count);
  }

 private:
  /// Average ranks less their mean.
  struct Centred {
    std::vector<double> by_level;
    double squares = 0;
  };

  /// Counting stands in for sorting, which makes a resample linear in the number of items.
  Centred centre(const Ranks& ranks, std::span<const int> times) const {
    Centred centred{std::vector<double>(levels_, 0.0)};
    for (std::size_t i = 0; i < ranks.size(); ++i) centred.by_level[ranks[i]] += times[i];
    double below = -static_cast<double>(ranks.size()) / 2;
    for (double& level : centred.by_level) {
      const double tied = level;
      level = below + tied / 2;
      centred.squares += tied * level * level;
      below += tied;
    }
    return centred;
  }

  std::vector<Ranks> columns_;
  std::size_t levels_ = 0;
};

}  // namespace

Ranks rank_values(std::span<const std::optional<double>> values) {
  std::map<double, std::uint32_t> levels;
  for (const auto& value : values) {
    if (value) levels[*value] = 0;
  }
  std::uint32_t rank = 0;
  for (auto& level : levels) level.second = ++rank;
  Ranks ranks;
  for (const auto& value : values) ranks.push_back(value ? levels[*value] : 0);
  return ranks;
}

std::size_t count_ranked(const Ranks& ranks) {
  return ranks.size() - std::ranges::count(ranks, 0U);
}

std::optional<double> spearman(const Ranks& gold, const Ranks& scores) {
  const SharedItems items(gold, {&scores, 1});
  return items.correlation(0, 1, items.each_once());
}

std::string_view why_undefined(const Ranks& gold, const Ranks& scores) {
  const SharedItems items(gold, {&scores, 1});
  if (items.size() < 2) return "fewer than two pairs are covered";
  return items.gold_varies() ? "the method scores all covered pairs alike"
                             : "all covered pairs have the same gold score";
}

std::optional<Interval> spearman_interval(const Ranks& gold, std::span<const Ranks> runs) {
  const SharedItems items(gold, runs);
  return percentile_interval(bootstrap(items.size(), [&](std::span<const int> times) {
    return items.correlation(0, runs.size(), times);
  }));
}

std::optional<Difference> spearman_difference(const Ranks& gold, std::span<const Ranks> runs,
                                              std::span<const Ranks> other_runs) {
  const SharedItems items(gold, runs, other_runs);
  const Statistic difference = [&](std::span<const int> times) -> std::optional<double> {
    const auto one = items.correlation(0, runs.size(), times);
    const auto other = items.correlation(runs.size(), other_runs.size(), times);
    if (!one || !other) return std::nullopt;
    return *one - *other;
  };
  const auto observed = difference(items.each_once());
  if (!observed) return std::nullopt;
  const std::vector<double> resampled = bootstrap(items.size(), difference);
  const auto interval = percentile_interval(resampled);
  if (!interval) return std::nullopt;

  const auto [first_zero, past_zero] = std::equal_range(resampled.begin(), resampled.end(), 0.0);
  const auto rarer = std::min(past_zero - resampled.begin(), resampled.end() - first_zero);
  // Adding one keeps p above what so many resamples can show.
  const double p = 2.0 * static_cast<double>(rarer + 1) / static_cast<double>(resampled.size());
  return Difference{*observed, *interval, std::min(p, 1.0), items.size()};
}

}  // namespace pds
