#pragma once

#include <string_view>
#include <utility>

#include "corpus/readers/prose.hpp"
#include "corpus/readers/xml.hpp"

// What the elements of the TEI P5 Guidelines mean for the running text. `name` is the local name.
namespace pds {

/// Notes, page furniture, lists of contents, code, and the editor's apparatus.
bool is_apparatus(pugi::xml_node element, std::string_view name);
/// What is left of such an element.
Gap gap_in_place_of(pugi::xml_node apparatus, std::string_view name);
/// The number of a note or a citation.
bool is_tei_marker(pugi::xml_node element, std::string_view name);
bool is_tei_block(pugi::xml_node element, std::string_view name);
bool is_rendered_raised(pugi::xml_node element);
/// Before and after an element inside a paragraph.
std::pair<Gap, Gap> gaps_around(pugi::xml_node element, std::string_view name);
/// Of the alternatives in a <choice> or an <app>, the editor's.
pugi::xml_node preferred_reading(pugi::xml_node alternatives);

}  // namespace pds
