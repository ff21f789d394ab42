#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/io/byte_source.hpp"
#include "corpus/document.hpp"

namespace pds {

/// Rows, each with its line and its fields in the order of the columns, without those that are
/// empty. A column without a name is "column1" and so on.
using TableRows = std::vector<Document>;

/// The tables that have rows: that of a CSV, TSV, JSON Lines or JSON file, or the visible sheets of
/// an XLSX workbook. The file may be compressed, or a member named as "texts.tar.zst/a/table.csv".
/// "book.xlsx/Letters" is one sheet.
std::vector<TableRows> read_tables(const std::filesystem::path& path,
                                   const std::string& encoding = "UTF-8");

/// The sheet of this name, or if that is empty all the visible ones.
std::vector<TableRows> read_workbook(ByteSource& bytes, const std::string& sheet);

}  // namespace pds
