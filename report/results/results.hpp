#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "eval/scores.hpp"

// A results folder holds experiment.json and one file a cell in cells/. The report needs no more.
namespace pds {

/// Keys ("lm.order") and values, in the order to show them.
using SettingList = std::vector<std::pair<std::string, std::string>>;

struct CellId {
  /// The name in the experiment file; each value of a swept setting has a name of its own.
  std::string method;
  /// None for a method without a window, such as imported vectors.
  std::optional<int> window;
  std::uint64_t seed = 1;
  bool operator==(const CellId&) const = default;
};

struct CorpusFacts {
  std::uint64_t fingerprint = 0;
  std::uint64_t words = 0;
  std::uint64_t sentences = 0;
  std::uint64_t vocabulary = 0;
  bool operator==(const CorpusFacts&) const = default;
};

/// One method at one window and seed.
struct Cell {
  CellId id;
  /// The kind of method: "pds", "ifv".
  std::string type;
  SettingList settings;
  CorpusFacts corpus;
  /// Of the method's settings and files, of the evaluations, and of the code behind the scores.
  /// With `corpus`, they tell a run whether the cell is current.
  std::uint64_t fingerprint = 0;
  std::uint64_t gold = 0;
  std::uint64_t code = 0;
  std::string commit;
  int threads = 1;
  /// False if the same settings can give other scores, as word2vec does on several threads.
  bool reproducible = true;
  /// Wall time, and user and system time over all threads.
  double seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;
  /// What the method said as it ran, such as a fallback discount.
  std::vector<std::string> notes;
  Scores scores;
  /// Whether the method learned from more than the corpus.
  bool saw_other_text = false;
  bool operator==(const Cell&) const = default;
};

struct ExperimentDescription {
  std::string name;
  /// Plain text; a blank line ends a paragraph.
  std::string notes;
  /// Methods are shown in this order.
  std::vector<CellId> expected;
  /// Of the corpus and the evaluations; each cell has its method's.
  SettingList settings;
  bool operator==(const ExperimentDescription&) const = default;
};

struct Results {
  ExperimentDescription experiment;
  std::vector<Cell> cells;

  /// The expected cells that are not there.
  std::vector<CellId> missing() const;
};

/// "pds:4", as `--only` spells it; with `with_seed`, "pds:4 (seed 2)".
std::string cell_name(const CellId& id, bool with_seed = false);

/// A warning for embeddings that make one pass over a corpus too small for that. It needs no
/// scores.
std::optional<std::string> training_caveat(const Cell& cell);

/// `name` in letters that any file system takes, and keeps apart from every other name.
std::string file_name(const std::string& name);

/// Where a results folder keeps this cell: cells/pds.w4.s1.json. Distinct cells get distinct
/// files, whatever their names.
std::filesystem::path cell_path(const std::filesystem::path& folder, const CellId& id);
/// The files that may be cells, in order.
std::vector<std::filesystem::path> cell_files(const std::filesystem::path& folder);
/// `predecessor` is that of AtomicFile.
void write_cell(const std::filesystem::path& file, Cell cell,
                const std::filesystem::path& predecessor = {});
/// Throws DamagedFile for what is not a whole cell, and Error for a newer format.
Cell read_cell(const std::filesystem::path& file);

inline constexpr std::string_view kDescriptionFile = "experiment.json";
void write_description(const std::filesystem::path& folder, ExperimentDescription experiment);
ExperimentDescription read_description(const std::filesystem::path& folder);

/// The description and every cell of a folder, expected or not. Without a description, the
/// experiment takes the folder's name and expects nothing.
Results read_results(const std::filesystem::path& folder);

}  // namespace pds
