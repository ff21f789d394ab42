#include "eval/senses/fuzzy_scores.hpp"

#include <algorithm>
#include <cmath>

namespace pds {
namespace {

/// For one sense, its grade of each use: 0 where it does not apply, else a bin from 1 to 10.
using Grades = std::vector<int>;

std::vector<Grades> grades_of(std::span<const GradedSenses> uses) {
  std::map<std::string, Grades> by_sense;
  for (std::size_t use = 0; use < uses.size(); ++use) {
    for (const auto& [sense, weight] : uses[use]) {
      int& grade = by_sense.try_emplace(sense, uses.size()).first->second[use];
      while (grade < 10 && weight > grade / 10.0) ++grade;
    }
  }
  std::vector<Grades> all;
  for (auto& [sense, grades] : by_sense) all.push_back(std::move(grades));
  return all;
}

double surprise(int count, std::size_t of) {
  const double share = count / static_cast<double>(of);
  return count == 0 ? 0 : -share * std::log2(share);
}

/// The lowest bin counts with 0 here.
double joint_entropy(const Grades& a, const Grades& b) {
  std::map<std::pair<int, int>, int> counts;
  for (std::size_t use = 0; use < a.size(); ++use)
    ++counts[{std::max(a[use], 1), std::max(b[use], 1)}];
  double entropy = 0;
  for (const auto& [bins, count] : counts) entropy += surprise(count, a.size());
  return entropy;
}

/// A sense tells much of its own complement, which must not count (Lancichinetti et al. 2009).
bool is_rather_complement(const Grades& a, const Grades& b) {
  int counts[2][2] = {};
  for (std::size_t use = 0; use < a.size(); ++use) ++counts[a[use] > 0 ? 1 : 0][b[use] > 0 ? 1 : 0];
  return surprise(counts[0][0], a.size()) + surprise(counts[1][1], a.size()) <
         surprise(counts[0][1], a.size()) + surprise(counts[1][0], a.size());
}

/// The entropies of `senses`, summed, and what the best of `others` tells of each.
std::pair<double, double> entropy_and_information(std::span<const Grades> senses,
                                                  std::span<const Grades> others) {
  double entropy = 0;
  double information = 0;
  for (const Grades& sense : senses) {
    const double own = joint_entropy(sense, sense);
    double most = 0;
    for (const Grades& other : others) {
      if (!is_rather_complement(sense, other))
        most = std::max(most, own + joint_entropy(other, other) - joint_entropy(sense, other));
    }
    entropy += own;
    information += most;
  }
  return {entropy, information};
}

double agreement(const GradedSenses& a, const GradedSenses& b) {
  double sum = 0;
  for (const auto& [sense, weight] : a) {
    if (const auto found = b.find(sense); found != b.end())
      sum += 1 - std::abs(weight - found->second);
  }
  return sum;
}

}  // namespace

double fuzzy_nmi(std::span<const GradedSenses> gold, std::span<const GradedSenses> given) {
  const std::vector<Grades> of_gold = grades_of(gold);
  const std::vector<Grades> of_given = grades_of(given);
  const auto [gold_entropy, on_gold] = entropy_and_information(of_gold, of_given);
  const auto [given_entropy, on_given] = entropy_and_information(of_given, of_gold);
  const double larger = std::max(gold_entropy, given_entropy);
  return larger == 0 ? 1 : (on_gold + on_given) / 2 / larger;
}

double fuzzy_b_cubed(std::span<const GradedSenses> from, std::span<const GradedSenses> to) {
  double sum = 0;
  for (std::size_t use = 0; use < from.size(); ++use) {
    double agreed = 0;
    int partners = 0;
    for (std::size_t other = 0; other < from.size(); ++other) {
      if (other == use || std::ranges::none_of(from[use], [&](const auto& sense) {
            return from[other].contains(sense.first);
          }))
        continue;
      const double wanted = agreement(from[use], from[other]);
      if (wanted > 0) agreed += std::min(wanted, agreement(to[use], to[other])) / wanted;
      ++partners;
    }
    if (partners > 0) sum += agreed / partners;
  }
  return sum / static_cast<double>(from.size());
}

double adjusted_rand_index(std::span<const std::size_t> a, std::span<const std::size_t> b) {
  double pairs = 0;
  double in_a = 0;
  double in_b = 0;
  double in_both = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      ++pairs;
      in_a += a[i] == a[j] ? 1 : 0;
      in_b += b[i] == b[j] ? 1 : 0;
      in_both += a[i] == a[j] && b[i] == b[j] ? 1 : 0;
    }
  }
  if (in_both == in_a && in_both == in_b) return 1;
  const double by_chance = in_a * in_b / pairs;
  return (in_both - by_chance) / ((in_a + in_b) / 2 - by_chance);
}

}  // namespace pds
