#pragma once

#include <string>
#include <string_view>

#include "corpus/languages/language.hpp"

namespace pds {

/// The same for spellings of one word or term: with a space, a hyphen or neither, and of any
/// region.
std::string variant_key(std::string_view label, const Language& language);

/// Whether the letters of `acronym` are the initials of the phrase's words, in order. Short words
/// may be passed over, and a word may give more letters than its first.
bool abbreviates(std::string_view acronym, std::string_view phrase);

/// "red blood" for "red/ADJ blood/NOUN", as the format `tokens` writes it. Text in which any word
/// lacks a tag stays as it is.
std::string without_tags(std::string_view written);

}  // namespace pds
