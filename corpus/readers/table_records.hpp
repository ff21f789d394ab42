#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "corpus/document.hpp"

namespace pds {

/// The records of a CSV, TSV, JSON Lines or JSON file, which may be compressed, or a member named
/// as "texts.tar.zst/folder/table.csv". Each has its line and its fields in the order of the
/// columns, without those that are empty. A column without a name is "column1" and so on.
std::vector<Document> read_table(const std::filesystem::path& path,
                                 const std::string& encoding = "UTF-8");

/// Takes the records of one table, of which there is at least one.
using TableHandler = std::function<void(std::vector<Document> records)>;

}  // namespace pds
