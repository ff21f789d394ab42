#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "corpus/readers/format.hpp"

// For formats that borrow XML's tags and entities without being XML.
namespace pds {

/// Decodes XML's five entities, numbered characters, and HTML's commonest spaces and dashes.
std::string without_entities(std::string_view text);

/// Adds the attributes of a line such as <doc id="1" title="A "quoted" word"> as fields.
void add_attributes(Document& document, std::string_view tag);

/// All the text of an XML or HTML file, in the encoding that its start declares after `key`, such
/// as "charset", or else in `otherwise`.
std::string read_declared_text(ByteSource& bytes, std::string_view key,
                               const std::string& otherwise, std::size_t limit,
                               std::string_view what, std::size_t bytes_of_mark);

}  // namespace pds
