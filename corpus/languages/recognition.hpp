#pragma once

#include <string>
#include <string_view>

// The language of a text, by its commonest words and its script.
namespace pds {

/// The code of prose that is in none of the languages that can be named.
inline constexpr std::string_view kUnknownLanguage = "und";

/// A code such as "de", or kUnknownLanguage. It is empty if the text is too short, or too much of a
/// list, to tell. A `declared` code is the answer unless the words contradict it. All of the text
/// is read, so give a sample of a long one.
std::string recognise_language(std::string_view text, std::string_view declared = "");

/// "de" for any of "de-AT", "deu", "ger", "German" and "Deutsch". Empty if it names no language.
std::string language_code(std::string_view declaration);

/// "German (de)".
std::string language_name(const std::string& code);

}  // namespace pds
