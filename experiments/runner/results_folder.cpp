#include "experiments/runner/results_folder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/io/access.hpp"
#include "base/io/files.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOutdatedFolder = "outdated";

bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.');
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  std::error_code unknown;
  for (fs::path above = fs::weakly_canonical(fs::absolute(path), unknown);
       above.has_relative_path(); above = above.parent_path()) {
    if (fs::equivalent(above, folder, unknown)) return true;
  }
  return false;
}

/// The name of the experiment that a folder holds, if its description is there and sound.
std::optional<std::string> experiment_in(const fs::path& folder) {
  if (!fs::exists(folder / kDescriptionFile)) return std::nullopt;
  try {
    return read_description(folder).name;
  } catch (const DamagedFile&) {
    return std::nullopt;
  }
}

bool same_task(const Cell& a, const Cell& b) {
  return a.corpus == b.corpus && a.gold == b.gold;
}

bool same_but_for_code(const Cell& a, const Cell& b) {
  return a.id == b.id && same_task(a, b) && a.fingerprint == b.fingerprint;
}

bool belongs(const Cell& cell, const std::vector<Cell>& blanks) {
  const auto blank = std::ranges::find(blanks, cell.id, &Cell::id);
  return blank == blanks.end() ? same_task(cell, blanks.front()) : same_but_for_code(cell, *blank);
}

/// Cells are as readable in the one of their two folders as in the other.
void make_folder_like(const fs::path& model, const fs::path& folder) {
  std::error_code told_by_the_next_step;
  if (fs::create_directory(folder, told_by_the_next_step)) copy_access(model, folder);
}

/// Another run on the same folder may have moved the file already.
void move_file(const fs::path& from, const fs::path& to) {
  make_folder_like(from.parent_path(), to.parent_path());
  std::error_code error;
  fs::rename(from, to, error);
  if (error && fs::exists(from)) {
    throw Error("cannot move {} to {}: {}", from.string(), to.string(), error.message());
  }
}

/// Of the cells that were set aside from `file`, the last to be written; empty if there is none.
fs::path last_set_aside(const fs::path& folder, const fs::path& file) {
  fs::path last;
  std::error_code gone;
  for (const fs::path& other : fs::directory_iterator(folder / kOutdatedFolder, gone)) {
    if ((other.stem() == file.stem() || other.stem().stem() == file.stem()) &&
        fs::last_write_time(other, gone) > fs::last_write_time(last, gone))
      last = other;
  }
  return last;
}

}  // namespace

fs::path default_results_folder(const Experiment& experiment) {
  std::string name = experiment.description.name;
  std::ranges::replace(name, '/', '_');
  if (name.starts_with('.')) name[0] = '_';
  return fs::path("runs") / name;
}

void check_results_folder(const fs::path& folder, const Experiment& experiment) {
  const auto refuse = [&](const std::string& reason) {
    throw Error("{}: {}; give --out another folder", folder.string(), reason);
  };
  for (const auto& input : experiment.corpus_inputs) {
    if (fs::is_directory(input) && lies_in(folder, input)) {
      refuse(fmt::format("results here would be read as part of the corpus {}", input));
    }
  }
  refuse_dangling_link(folder);
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) refuse("this is not a folder");
  for (const auto& input : experiment.inputs) {
    if (input != "-" && lies_in(input, folder)) refuse("it holds the input " + input.string());
  }
  if (const auto name = experiment_in(folder)) {
    if (*name == experiment.description.name) return;
    refuse(fmt::format("it holds the results of '{}'", *name));
  }
  const bool empty = std::all_of(fs::directory_iterator(folder), {},
                                 [](const auto& item) { return is_hidden(item.path()); });
  if (!empty && CellStore(folder).empty()) refuse("it holds files that 'pds run' did not write");
}

CellStore::CellStore(fs::path folder) : folder_(std::move(folder)) {
  for (const auto& file : cell_files(folder_)) {
    try {
      entries_.push_back({file, read_cell(file)});
    } catch (const DamagedFile& error) {
      damaged_.emplace_back(file, error.what());
    }
  }
}

const CellStore::Entry* CellStore::find(const CellId& id) const {
  const auto entry =
      std::ranges::find_if(entries_, [&](const Entry& e) { return e.cell.id == id; });
  return entry == entries_.end() ? nullptr : &*entry;
}

fs::path CellStore::outdated_path(const Cell& cell) const {
  const auto hash =
      fingerprint(fmt::format("{} {} {}", cell.corpus.fingerprint, cell.gold, cell.fingerprint));
  return folder_ / kOutdatedFolder /
         fmt::format("{}.{:016x}.json", cell_path({}, cell.id).stem().string(), hash);
}

std::optional<Cell> CellStore::find_outdated(const Cell& blank) const {
  if (!fs::exists(outdated_path(blank))) return std::nullopt;
  try {
    Cell cell = read_cell(outdated_path(blank));
    if (same_but_for_code(cell, blank)) return cell;
  } catch (const DamagedFile&) {
    // It is computed again.
  }
  return std::nullopt;
}

CellStore::State CellStore::state_of(const Cell& blank) const {
  const Entry* entry = find(blank.id);
  const auto cell =
      entry && same_but_for_code(entry->cell, blank) ? entry->cell : find_outdated(blank);
  if (!cell) return entry ? State::kOutdated : State::kMissing;
  const bool current = cell->code == blank.code && (cell->reproducible || !blank.reproducible);
  return current ? State::kDone : State::kOutdated;
}

bool CellStore::holds_others(const std::vector<Cell>& blanks) const {
  return !std::ranges::all_of(entries_, [&](const Entry& e) { return belongs(e.cell, blanks); });
}

void CellStore::tidy(const std::vector<Cell>& blanks, Observer& observer) {
  for (const auto& [file, problem] : std::exchange(damaged_, {})) {
    observer.warning(fmt::format("setting a damaged cell aside ({})", problem));
    move_file(file, folder_ / kOutdatedFolder / file.filename());
  }
  const auto moved = std::erase_if(entries_, [&](const Entry& entry) {
    if (belongs(entry.cell, blanks)) return false;
    move_file(entry.file, outdated_path(entry.cell));
    return true;
  });
  if (moved > 0) {
    observer.note(fmt::format("cells of other settings or inputs: {} moved to {}", moved,
                              (folder_ / kOutdatedFolder).string()));
  }
  for (const auto& blank : blanks) {
    if (auto cell = find(blank.id) ? std::nullopt : find_outdated(blank)) {
      entries_.push_back({cell_path(folder_, blank.id), std::move(*cell)});
      move_file(outdated_path(blank), entries_.back().file);
    }
  }
}

void CellStore::put(const Cell& cell, bool aside) const {
  const Entry* old = find(cell.id);
  if (old != nullptr && same_but_for_code(old->cell, cell)) return write_cell(old->file, cell);
  const fs::path file = cell_path(folder_, cell.id);
  if (!aside) return write_cell(file, cell, last_set_aside(folder_, file));
  make_folder_like(file.parent_path(), folder_ / kOutdatedFolder);
  write_cell(outdated_path(cell), cell, file);
}

}  // namespace pds
