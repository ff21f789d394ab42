#include "experiments/runner/verify.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/store/container.hpp"
#include "baselines/embeddings.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/store/corpus_file.hpp"
#include "lm/kernel/slot_index.hpp"
#include "lm/ngram/language_model.hpp"
#include "report/results/results.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/store/folder.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

/// The kinds that users keep from one release to the next, whose versions are checked too.
constexpr FileKind kKinds[] = {kCorpusFile,     kTaggerFile,    kLanguageModelKind, kSlotIndexKind,
                               kEmbeddingsFile, kThesaurusFile, kEvidenceFile};

void check_container(const fs::path& file, std::string_view kind) {
  const auto* known = std::ranges::find(kKinds, kind, &FileKind::name);
  (known == std::end(kKinds) ? Container(file) : Container(file, *known)).verify();
}

Verdict verify_file(const fs::path& file) {
  Verdict verdict{file};
  try {
    if (file.filename() == kDescriptionFile) {
      verdict.kind = "experiment";
      read_description(file.parent_path());
    } else if (const auto kind = Container::kind_of(file); kind || file.extension() != ".json") {
      check_container(file, kind.value_or(""));
      verdict.kind = kind.value_or("");
      if (file.filename() == index_path(""))
        StoredThesaurus(fs::absolute(file).parent_path(), {}).check_parts();
    } else {
      verdict.kind = "cell";
      read_cell(file);
    }
  } catch (const Error& error) {
    verdict.problem = error.what();
  }
  return verdict;
}

std::vector<fs::path> stored_files(const fs::path& folder) {
  std::vector<fs::path> files = cell_files(folder);
  if (fs::exists(folder / kDescriptionFile)) files.push_back(folder / kDescriptionFile);
  if (!files.empty()) return files;
  if (holds_parts(folder) && !fs::exists(index_path(folder))) files.push_back(index_path(folder));
  for (const auto& item : fs::directory_iterator(folder)) {
    const std::string name = item.path().filename().string();
    if (name.starts_with('.') || name == "lock" || (name == kEditsFolder && holds_parts(folder)))
      continue;
    if (item.is_regular_file()) files.push_back(item.path());
    if (item.is_directory() && !item.is_symlink()) {
      std::ranges::move(stored_files(item.path()), std::back_inserter(files));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

std::vector<Verdict> verify_stored(const fs::path& path, const Runtime& runtime) {
  const auto files = fs::is_directory(path) ? stored_files(path) : std::vector{path};
  if (files.empty()) throw Error("{}: there is nothing to verify in this folder", path.string());
  Progress progress(runtime, "verifying", files.size());
  std::vector<Verdict> verdicts;
  for (const auto& file : files) {
    verdicts.push_back(verify_file(file));
    progress.advance();
  }
  return verdicts;
}

}  // namespace pds
