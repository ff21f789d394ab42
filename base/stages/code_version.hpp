#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// What the program was built from, as cmake/source_digest.cmake found it.
namespace pds {

/// The commit, followed by "-modified" if the C++ differed from it; or "unknown".
const char* source_commit();
/// A line for each file of code or built-in data: its path, a hash of its contents, and the files
/// that it includes, names or builds in, separated by spaces. Its path comes again if it has that
/// in quotes. "wordnet" stands for the word lists that were found at compile time.
const char* source_digest();

/// The beginnings of source paths: "corpus/" is a folder, "base/text." two files.
using SourcePaths = std::vector<std::string_view>;

/// Changes whenever one of these sources does, or any code that they use, directly or not, in
/// whatever folder. A path that matches no file is an error, so that a renaming is noticed.
std::uint64_t code_version(const SourcePaths& paths, std::string_view digest = source_digest());

}  // namespace pds
