#pragma once

#include "corpus/readers/xml.hpp"

namespace pds {

/// Adds the title, author, date, year, language and id of a <TEI> element.
void add_tei_fields(Document& document, pugi::xml_node tei);

}  // namespace pds
