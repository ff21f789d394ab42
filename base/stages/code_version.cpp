#include "base/stages/code_version.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

struct SourceFile {
  std::string_view hash;
  std::vector<std::string> uses;
};
using SourceFiles = std::map<std::string, SourceFile>;

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/'));
}

/// A file uses what it includes, and a header uses the .cpp file of its name. A .cpp file without
/// a header of its own may implement any header of its folder that it includes, unless it
/// names itself as a source, as the entries of a registry do.
SourceFiles parse_digest(std::string_view digest) {
  SourceFiles files;
  for (const auto line : split(trim(digest), '\n')) {
    const auto words = split_words(line);
    files[std::string(words[0])] = {words[1], {words.begin() + 2, words.end()}};
  }
  for (const auto& [path, file] : files) {
    if (!path.ends_with(".cpp")) continue;
    const std::string own = path.substr(0, path.size() - 3) + "hpp";
    if (!files.contains(own) && std::ranges::count(file.uses, path) > 0) continue;
    for (const auto& header : files.contains(own) ? std::vector{own} : file.uses) {
      if (files.contains(header) && folder_of(header) == folder_of(path)) {
        files.at(header).uses.push_back(path);
      }
    }
  }
  return files;
}

void add_with_uses(const SourceFiles& files, const std::string& path, std::set<std::string>& used) {
  if (!files.contains(path) || !used.insert(path).second) return;
  for (const auto& other : files.at(path).uses) add_with_uses(files, other, used);
}

}  // namespace

std::uint64_t code_version(const SourcePaths& paths, std::string_view digest) {
  const SourceFiles files = parse_digest(digest);
  std::set<std::string> used;
  for (const auto start : paths) {
    auto file = files.lower_bound(std::string(start));
    const auto matches = [&] { return file != files.end() && file->first.starts_with(start); };
    if (!matches()) throw Error("the build has no source file that starts with {}", start);
    for (; matches(); ++file) add_with_uses(files, file->first, used);
  }
  std::uint64_t version = 0;
  for (const auto& path : used) version = fingerprint(files.at(path).hash, version);
  return version;
}

}  // namespace pds
