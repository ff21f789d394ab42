#include "thesaurus/builder/corpus_stage.hpp"

#include <algorithm>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/scratch.hpp"
#include "base/stages/code_version.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/prepare/text_share.hpp"
#include "corpus/setting_table.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/stored_corpus.hpp"

namespace pds {

namespace {

/// Each share reads all the input, and brings its own list of words to join, so more gain nothing.
constexpr int kMostTextShares = 32;

/// A stored corpus is used as it was prepared. To ask for a part of it, or for other words or
/// fields, is therefore an error, though one may still say how its files were read.
void check_stored(const Container& stored, const CorpusSettings& settings,
                  const CorpusSettings& defaults) {
  const std::string prepared = ' ' + stored.provenance().settings + ' ';
  for (const CorpusSetting& setting : corpus_setting_table()) {
    const std::string value = setting.value_in(settings);
    const std::string recorded = setting.key == "spellings" && !value.empty()
                                     ? fmt::format("{:016x}", fingerprint_file(value))
                                     : value;
    if (value == setting.value_in(defaults) ||
        is_any_of(setting.key,
                  {"format", "encoding", "line_ends", "tagging", "tagger", "sources"}) ||
        prepared.find(fmt::format(" {}={} ", setting.key, recorded)) != std::string::npos) {
      continue;
    }
    const std::string reason = setting.key == "min_count"
                                   ? fmt::format("with min_count {}", stored_min_count(stored))
                                   : fmt::format("without {}={}", setting.key, value);
    throw Error(
        "{} was prepared {}, and a stored corpus is used as it is; leave {} out, or start again "
        "from the text",
        stored.path().string(), reason, setting.key);
  }
}

}  // namespace

CorpusStage::CorpusStage(std::vector<std::filesystem::path> files, CorpusSettings settings,
                         const CorpusSettings& defaults)
    : files_(std::move(files)), settings_(std::move(settings)) {
  stored_ = files_.size() == 1 && std::filesystem::is_regular_file(files_[0]) &&
            Container::kind_of(files_[0]).has_value();
  if (stored_) {
    check_stored(Container(files_[0], kCorpusFile), settings_, defaults);
  } else if (const auto inputs = fingerprint_collection(files_, settings_)) {
    key_ = {"corpus",
            {describe(settings_), *inputs},
            code_version({"corpus/", "base/io/", "base/text."})};
  }
}

void CorpusStage::share_out(int shares, StageCache& cache) {
  if (shares < 2 || !key_ || file(cache)) return;
  shares = std::min(shares, kMostTextShares);
  for (int share = 0; share < shares; ++share) {
    StageKey key = *key_;
    key.stage = "text";
    key.provenance.settings += fmt::format(" share={} shares={}", share, shares);
    shares_.push_back(make_stage<TextShare>(
        {.task = fmt::format("text/{}", share), .cache = &cache, .key = key},
        {[=, this](Runtime runtime) {
           // All that there is to say of the input is said once, when the shares are joined.
           runtime.observer = &silent_observer();
           return prepare_share(files_, settings_, share, shares, runtime);
         },
         [this](const TextShare& encoded, const auto& path, const Provenance& provenance) {
           require_unchanged_files();
           encoded.save(path, provenance);
         },
         // `prepare` reads the file where it lies.
         [](const auto& /*path*/, const Runtime& /*runtime*/) { return TextShare(); }}));
  }
}

PreparedCorpus CorpusStage::prepare(const Runtime& runtime) const {
  if (shares_.empty()) return prepare_corpus(files_, settings_, runtime);
  std::vector<Container> encoded;
  for (const auto& share : shares_) {
    share->run(runtime);
    encoded.emplace_back(share->cache->find(share->key).value(), kTextShareFile);
  }
  return prepare_from_shares(files_, settings_, encoded, runtime);
}

void CorpusStage::require_unchanged_files() const {
  if (fingerprint_collection(files_, settings_) != key_->provenance.inputs)
    throw Error("an input file changed while it was being read; run again");
}

Corpus CorpusStage::get(StageCache& cache, const Runtime& runtime, bool with_sources) const {
  if (!with_sources) return load_or_prepare(cache, runtime);
  if (stored_ || (key_ && cache.enabled())) {
    Corpus corpus = load_or_prepare(cache, runtime);
    attach_written_text(corpus, Container(file(cache).value(), kCorpusFile));
    return corpus;
  }
  // Sources are read from a file, which its mapping keeps.
  const Descriptor file = open_scratch_file(runtime.scratch);
  PreparedCorpus prepared = prepare_corpus(files_, settings_, runtime);
  save_corpus(prepared, path_of(file), 0, runtime);
  attach_written_text(prepared.corpus, Container(path_of(file), kCorpusFile));
  return std::move(prepared.corpus);
}

Corpus CorpusStage::load_or_prepare(StageCache& cache, const Runtime& runtime) const {
  if (stored_) {
    runtime.observer->note(
        fmt::format("corpus: as it was prepared ({})", Container(files_[0]).provenance().settings));
    return load_corpus(files_[0], runtime);
  }
  if (!key_) return prepare_corpus(files_, settings_, runtime).corpus;
  std::optional<PreparedCorpus> prepared;
  std::optional<Corpus> loaded;
  Corpus* corpus = cache.get(
      *key_, runtime,
      [&](const Runtime& logged) { return &prepared.emplace(prepare(logged)).corpus; },
      [&](const Corpus* /*corpus*/, const std::filesystem::path& path) {
        require_unchanged_files();
        save_corpus(*prepared, path, key_->provenance.inputs, runtime);
      },
      [&](const std::filesystem::path& path) {
        return &loaded.emplace(load_corpus(path, runtime));
      });
  return std::move(*corpus);
}

std::optional<Corpus> CorpusStage::find(const StageCache& cache, const Runtime& runtime) const {
  if (stored_) return load_corpus(files_[0], runtime);
  const auto path = file(cache);
  if (!path) return std::nullopt;
  try {
    return load_corpus(*path, runtime);
  } catch (const OverBudget&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<std::filesystem::path> CorpusStage::file(const StageCache& cache) const {
  if (stored_) return files_[0];
  return key_ ? cache.find(*key_) : std::nullopt;
}

std::uint64_t CorpusStage::min_count(const Corpus& corpus) const {
  if (stored_) return stored_min_count(Container(files_[0], kCorpusFile));
  if (settings_.min_count > 0) return settings_.min_count;
  // A guess at a corpus has counts, and no tokens.
  return min_count_for(corpus.tokens().empty() ? corpus.vocabulary().total() : corpus.word_count());
}

Preprocessor CorpusStage::preprocessor(const Corpus& corpus) const {
  if (stored_) return Preprocessor::read(Container(files_[0], kCorpusFile));
  CorpusSettings used = settings_;
  used.language = corpus.language().code();
  return Preprocessor(used);
}

}  // namespace pds
