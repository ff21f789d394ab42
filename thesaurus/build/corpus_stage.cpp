#include "thesaurus/build/corpus_stage.hpp"

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "corpus/store/corpus_file.hpp"
#include "methods/code_version.hpp"

namespace pds {

CorpusStage::CorpusStage(std::vector<std::filesystem::path> files, CorpusSettings settings)
    : files_(std::move(files)), settings_(std::move(settings)) {
  stored_ = files_.size() == 1 && std::filesystem::is_regular_file(files_[0]) &&
            Container::kind_of(files_[0]).has_value();
  if (stored_) {
    const std::uint64_t min_count = stored_min_count(Container(files_[0], kCorpusFile));
    if (settings_.min_count == 0 || settings_.min_count == min_count) return;
    throw Error("{} was prepared with min_count {}; leave min_count out, or prepare it again",
                files_[0].string(), min_count);
  }
  if (const auto inputs = fingerprint_inputs(files_)) {
    // Kept sentences name their files.
    std::uint64_t names = 0;
    for (const auto& file : files_) names = fingerprint(file.string(), names);
    key_ = {
        "corpus",
        {describe(settings_) + (settings_.keep_sources ? fmt::format(" names={:x}", names) : ""),
         *inputs},
        code_version({"corpus/", "base/io/byte_source.", "base/io/line_reader.", "base/text."})};
  }
}

Corpus CorpusStage::get(StageCache& cache, const Runtime& runtime) const {
  if (stored_) {
    runtime.observer->note(
        fmt::format("corpus: as it was prepared ({})", Container(files_[0]).provenance().settings));
    return load_corpus(files_[0], runtime.threads);
  }
  if (!key_) return prepare_corpus(files_, settings_, runtime).corpus;
  std::optional<PreparedCorpus> prepared;
  std::optional<Corpus> loaded;
  Corpus* corpus = cache.get(
      *key_, runtime,
      [&](const Runtime& logged) {
        return &prepared.emplace(prepare_corpus(files_, settings_, logged)).corpus;
      },
      [&](const Corpus* /*corpus*/, const std::filesystem::path& path) {
        if (fingerprint_inputs(files_) != key_->provenance.inputs) {
          throw Error("an input file changed while it was being read; run again");
        }
        save_corpus(*prepared, path, key_->provenance.inputs, runtime.threads);
      },
      [&](const std::filesystem::path& path) {
        return &loaded.emplace(load_corpus(path, runtime.threads));
      });
  return std::move(*corpus);
}

std::optional<Corpus> CorpusStage::find(const StageCache& cache, const Runtime& runtime) const {
  if (stored_) return load_corpus(files_[0], runtime.threads);
  const auto path = file(cache);
  if (!path) return std::nullopt;
  try {
    return load_corpus(*path, runtime.threads);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<std::filesystem::path> CorpusStage::file(const StageCache& cache) const {
  if (stored_) return files_[0];
  return key_ ? cache.find(*key_) : std::nullopt;
}

Preprocessor CorpusStage::preprocessor() const {
  return stored_ ? Preprocessor::read(Container(files_[0], kCorpusFile)) : Preprocessor(settings_);
}

}  // namespace pds
