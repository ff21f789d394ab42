#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/document.hpp"

// The names of fields. Those that differ only in letter case are one.
namespace pds {

/// The field that holds the language which a document was found to be in. It also answers to
/// "language", where the documents have no field of that name.
inline constexpr std::string_view kLanguageField = "text_language";

/// The name under which a field is kept. One that is also a column of the concordance (left, word,
/// right, file, line) gets a final '_'.
std::string field_name(std::string_view written);

/// Equal for all the ways to write one field's name.
std::string field_key(std::string_view written);

/// Empty if there is no such field.
std::string_view value_of(const Fields& fields, std::string_view name);

/// The field's place among `names`. Throws an Error that lists them if it has none.
std::size_t find_field(const std::vector<std::string>& names, std::string_view name);

/// Whether the name says that the values are dates, as "year" and "createdAt" do.
bool names_a_time(std::string_view name);

}  // namespace pds
