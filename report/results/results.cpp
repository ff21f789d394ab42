#include "report/results/results.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "baselines/word2vec/passes.hpp"

namespace pds {

std::vector<std::filesystem::path> cell_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  if (!std::filesystem::is_directory(folder / "cells")) return files;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "cells")) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (entry.path().extension() == ".json" && !hidden) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<CellId> Results::missing() const {
  std::vector<CellId> ids = experiment.expected;
  for (const Cell& cell : cells) std::erase(ids, cell.id);
  return ids;
}

std::string cell_name(const CellId& id, bool with_seed) {
  std::string name = id.window ? fmt::format("{}:{}", id.method, *id.window) : id.method;
  return with_seed ? fmt::format("{} (seed {})", name, id.seed) : name;
}

std::optional<std::string> training_caveat(const Cell& cell) {
  const std::uint64_t passes = passes_for(cell.corpus.words);
  const SettingList::value_type one_pass = {"passes", "1"};
  if (passes == 1 || std::ranges::count(cell.settings, one_pass) == 0) return std::nullopt;
  return fmt::format(
      "{} makes one pass over a small corpus, so it is undertrained and scores too low; for a fair "
      "comparison give it 'passes: {}', as 'pds build' would.",
      cell.id.method, passes);
}

std::string file_name(const std::string& name) {
  constexpr std::size_t kLongest = 60;
  std::string stem = name.substr(0, kLongest);
  for (char& c : stem) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-';
    if (!plain) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : '_';
  }
  return stem == name ? stem : fmt::format("{}.{:08x}", stem, fingerprint(name) >> 32);
}

std::filesystem::path cell_path(const std::filesystem::path& folder, const CellId& id) {
  const std::string window = id.window ? fmt::format(".w{}", *id.window) : "";
  return folder / "cells" / fmt::format("{}{}.s{}.json", file_name(id.method), window, id.seed);
}

Results read_results(const std::filesystem::path& folder) {
  const std::vector<std::filesystem::path> files = cell_files(folder);
  Results results;
  if (std::filesystem::exists(folder / kDescriptionFile)) {
    results.experiment = read_description(folder);
  } else if (files.empty()) {
    throw Error("{}: no results here; give the folder that 'pds run' wrote", folder.string());
  } else {
    results.experiment.name = std::filesystem::canonical(folder).filename().string();
  }
  for (const std::filesystem::path& file : files) {
    Cell cell = read_cell(file);
    for (std::size_t i = 0; i < results.cells.size(); ++i) {
      if (results.cells[i].id != cell.id) continue;
      throw Error("{} and {} both hold {}; remove one", files[i].string(), file.string(),
                  cell_name(cell.id, true));
    }
    results.cells.push_back(std::move(cell));
  }
  return results;
}

}  // namespace pds
