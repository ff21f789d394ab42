#pragma once

#include "base/io/byte_source.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds {

/// `build_thesaurus` for documents that are in no file, as `prepare_records` takes them.
void build_thesaurus_of_records(const ByteStream& json_lines, const std::filesystem::path& folder,
                                const BuildOptions& options, const Runtime& runtime);

}  // namespace pds
