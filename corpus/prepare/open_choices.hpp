#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/vocabulary.hpp"

// Some tokens can be chosen only once the whole corpus has been counted. Until then a provisional
// token holds the word's form and its alternatives, separated by tabs, which no real token has.
namespace pds {

/// Stands for one of `tokens`, which differ in their lemma and come likeliest first.
std::string open_lemma(std::string_view form, std::span<const std::string> tokens);

/// The final token of each provisional id. An open lemma becomes the alternative that the corpus
/// has most often in forms that leave no doubt: "routing" is "route" where "routes" occurs, and
/// "rout" where "routs" does. Each choice that overrules the likeliest is added to `forms`, as
/// "form\ttoken", so that queries can follow it.
std::vector<std::string> settle_choices(const Vocabulary& provisional,
                                        std::span<const std::uint32_t> counts, Vocabulary& forms);

}  // namespace pds
