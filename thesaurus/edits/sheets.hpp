#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/sheet.hpp"

// The reader's edits: CSV sheets in the folder "edits" of a thesaurus, which no build touches.
namespace pds {

/// Of the sheet "senses", "synonyms" or "glossary". Empty if the thesaurus has no such edits.
std::filesystem::path edits_file(const std::filesystem::path& folder, std::string_view name);

/// A fingerprint of the sheet's bytes, under which to keep what was worked out from it.
std::uint64_t state_of_edits(const std::filesystem::path& folder, std::string_view name);

/// Reads a sheet that has at least these `columns`, or begins one, and saves what `change` makes of
/// it. Other threads and processes wait meanwhile, so none loses another's change. After a failure
/// the file is as it was.
void change_edits(const std::filesystem::path& folder, std::string_view name,
                  const std::vector<std::string>& columns,
                  const std::function<void(Sheet&)>& change);

}  // namespace pds
