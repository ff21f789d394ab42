#pragma once

#include <string>

#include "corpus/readers/format.hpp"

namespace pds {

/// XML with the text of each entity that the file itself defines, or that HTML has. The lines stay
/// as they are. No other file is ever loaded: any other entity is left out, with a warning unless
/// it is in a TEI header. Throws if the entities would add more than a megabyte and the text's
/// size.
std::string with_entities_expanded(std::string xml, InputFile& input);

}  // namespace pds
