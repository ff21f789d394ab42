#pragma once

#include <string_view>

namespace pds {

/// What a file is, such as "e-mail", if it is made of text but would give nonsense when read as
/// prose; else null. `start` is its first bytes. `extension` is as in InputFile.
const char* unread_format(std::string_view start, std::string_view extension);

}  // namespace pds
