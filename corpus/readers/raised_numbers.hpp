#pragma once

#include <string>
#include <string_view>

// A raised number refers to a note or a citation, unless its neighbours make it a part of a
// formula.
namespace pds {

/// Whether the text is like "12", "3,4", "[5–7]" or "†".
bool is_note_numbers(std::string_view text);
/// Whether `number` is a power of what `text` ends in: a number, a symbol or a unit.
bool takes_power(std::string_view text, std::string_view number);
/// Whether a number before this text is a mass number, as in 14C.
bool starts_with_element(std::string_view text);
/// "³" for "3".
std::string in_superscript(std::string_view digits);

/// The last few characters, as in a Skeleton.
std::string skeleton_of_end(std::string_view text);

}  // namespace pds
