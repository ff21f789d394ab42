#pragma once

#include "corpus/readers/html_tree.hpp"

namespace pds {

/// Code, controls, what is hidden, and what surrounds the content on every page of a site.
bool is_furniture(const GumboNode& element, bool in_content);
/// The number of a note or a citation, as a link that is raised or says what it is.
bool is_note_link(const GumboNode& element);
/// Whether its class or its style makes it superscript.
bool is_styled_raised(const GumboNode& element);
/// Whether it marks where a page of the printed book starts.
bool is_page_mark(const GumboNode& element);

}  // namespace pds
