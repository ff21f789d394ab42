#pragma once

#include "base/io/byte_source.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds {

/// `build_thesaurus` for documents that are in no file, as `prepare_records` takes them.
void build_thesaurus_of_records(const ByteStream& json_lines, const std::filesystem::path& folder,
                                const BuildOptions& options, const Runtime& runtime);

/// `build_thesaurus` once other processes have computed the profiles, in so many shares.
void build_thesaurus_of_shares(const std::vector<std::string>& inputs,
                               const std::filesystem::path& folder, const BuildOptions& options,
                               int shares, const Runtime& runtime);

}  // namespace pds
