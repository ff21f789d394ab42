#include <glob.h>

#include <algorithm>
#include <memory>
#include <set>
#include <unordered_set>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/readers/batch_reader.hpp"
#include "corpus/readers/remarks.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> paths_named(const std::string& input) {
  std::error_code ignored;
  if (fs::is_regular_file(input, ignored)) refuse_if_not_text(input);
  if (fs::exists(input, ignored)) return {input};
  glob_t matches{};
  const std::unique_ptr<glob_t, decltype(&globfree)> owner(&matches, globfree);
  if (glob(input.c_str(), 0, nullptr, &matches) != 0) {
    throw Error("{}: no such file or folder; check the path", input);
  }
  return {matches.gl_pathv, matches.gl_pathv + matches.gl_pathc};
}

/// `parents` holds the folders that the walk is inside, so that a link back to one is not followed.
void add_files(const fs::path& path, std::set<fs::path>& parents, std::vector<std::string>& files,
               Remarks& remarks) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // To read one may take for ever.
  if (fs::is_other(status)) {
    return remarks.warn("pipes, sockets and devices that were left out",
                        fmt::format("{} is a pipe, a socket or a device, and is left out; to read "
                                    "it, name it as an input of its own",
                                    path.string()));
  }
  if (!fs::is_directory(status)) {
    files.push_back(path);
    return;
  }
  const auto [parent, is_new] = parents.insert(fs::canonical(path));
  if (!is_new) return;
  const fs::directory_iterator entries(path, error);
  if (error) throw Error("{}: cannot list the folder: {}", path.string(), error.message());
  for (const fs::directory_entry& entry : entries) {
    // A folder of texts may hold their thesaurus.
    const fs::path name = entry.path().filename();
    if (!name.string().starts_with('.') && name.extension() != ".pds")
      add_files(entry, parents, files, remarks);
  }
  parents.erase(parent);
}

/// A path keeps each of its parts as a path too, and the list is held by the caller and by a stage.
std::uint64_t bytes_as_paths(const std::vector<std::string>& names) {
  std::uint64_t bytes = 0;
  for (const std::string& name : names)
    bytes += 2 * (2 * name.size() + 64 * (2 + std::ranges::count(name, '/')));
  return bytes;
}

}  // namespace

bool is_read_only_once(const fs::path& file) {
  std::error_code ignored;
  return file == "-" || fs::is_other(file, ignored);
}

std::vector<fs::path> expand_inputs(std::span<const std::string> inputs, const Runtime& runtime) {
  std::vector<std::string> names;
  std::set<fs::path> parents;
  Remarks remarks(*runtime.observer);
  for (const std::string& input : inputs) {
    if (is_read_only_once(input)) {
      names.push_back(input);
      continue;
    }
    const std::size_t known = names.size();
    for (const fs::path& path : paths_named(input)) add_files(path, parents, names, remarks);
    if (names.size() == known) throw Error("{}: the folder holds no files of text", input);
  }
  remarks.finish();
  // A short list is left to the steps that know more, and a long one's amount leaves room for them.
  constexpr std::uint64_t kShortList = 4 << 20;
  constexpr std::uint64_t kUsualWork = 256 << 20;
  if (const std::uint64_t bytes = bytes_as_paths(names);
      bytes > std::max(kShortList, spare_memory()))
    require_memory("the list of the input files", bytes + kUsualWork, "put them in an archive");
  std::vector<fs::path> files(names.begin(), names.end());
  std::sort(files.begin(), files.end());
  std::unordered_set<std::string> seen;
  std::erase_if(files, [&](const fs::path& file) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    return !seen.insert(error ? file : real).second;
  });
  return files;
}

std::optional<std::uint64_t> fingerprint_inputs(std::span<const fs::path> files) {
  std::uint64_t hash = 0;
  for (const fs::path& file : files) {
    if (file == "-" || !fs::is_regular_file(file)) return std::nullopt;
    hash = fingerprint_file(file, hash);
  }
  return hash;
}

std::optional<std::uint64_t> fingerprint_collection(std::span<const fs::path> files,
                                                    const CorpusSettings& settings) {
  std::optional<std::uint64_t> hash = fingerprint_inputs(files);
  if (!hash) return std::nullopt;
  for (const fs::path& file : files) hash = fingerprint(file.native(), *hash);
  // The table may be a member of an archive.
  fs::path table = settings.metadata;
  while (table.has_relative_path() && table != "-" && !fs::exists(table))
    table = table.parent_path();
  if (table.empty() || fs::is_directory(table)) return hash;
  return fs::is_regular_file(table) ? std::optional(fingerprint_file(table, *hash)) : std::nullopt;
}

}  // namespace pds
