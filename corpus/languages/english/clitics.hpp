#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "corpus/pos.hpp"

namespace pds {

/// Whether the form is "'s" or "'d", with any kind of apostrophe.
bool is_ambiguous_clitic(std::string_view form);

/// The word that such a clitic stands for, by what follows it: "has" in "he's taken the keys",
/// "had" in "she'd eaten", "did" in "where'd you go". Else the clitic itself, which is lemmatised
/// as "be" or "would". Corrects its tag if it was taken for a possessive.
std::string_view spell_out_clitic(std::span<const std::string_view> forms, std::span<Pos> tags,
                                  std::size_t index);

}  // namespace pds
