#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

// The measures of SemEval-2013 task 13 (Jurgens and Klapaftis 2013), which compare two graded
// labellings of one word's uses. They give the values of the task's own scorers.
namespace pds {

/// How well each sense applies to a use. The best has 1.
using GradedSenses = std::map<std::string, double>;

double fuzzy_nmi(std::span<const GradedSenses> gold, std::span<const GradedSenses> given);

/// Of the pairs of uses that share a sense in `from`, how far `to` agrees. Fuzzy B-cubed is the
/// harmonic mean of both directions, each averaged over the words.
double fuzzy_b_cubed(std::span<const GradedSenses> from, std::span<const GradedSenses> to);

/// Of two plain labellings: 1 if they group alike, and 0 on average by chance (Hubert and Arabie
/// 1985).
double adjusted_rand_index(std::span<const std::size_t> a, std::span<const std::size_t> b);

}  // namespace pds
