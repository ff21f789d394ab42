#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "corpus/document.hpp"

namespace pds {

/// The records of a CSV, TSV, JSON Lines or JSON file, which may be compressed, or a member named
/// as "texts.tar.zst/folder/table.csv". Each has its line and its fields in the order of the
/// columns, without those that are empty. A column without a name is "column1" and so on.
std::vector<Document> read_table(const std::filesystem::path& path,
                                 const std::string& encoding = "UTF-8");

}  // namespace pds
