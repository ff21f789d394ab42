#pragma once

#include <string>
#include <string_view>

#include "corpus/readers/format.hpp"

// For formats that borrow XML's tags and entities without being XML.
namespace pds {

/// What HTML has for `name` between & and ;. Empty if that is no entity.
std::string entity_text(std::string_view name);
/// Decodes those.
std::string without_entities(std::string_view text);

/// Adds the attributes of a line such as <doc id="1" title="A "quoted" word"> as fields.
void add_attributes(Document& document, std::string_view tag);

}  // namespace pds
