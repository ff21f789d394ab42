#include "thesaurus/store/stored_thesaurus.hpp"

#include "corpus/store/corpus_file.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

fs::path find_index(const fs::path& folder) {
  if (fs::exists(index_path(folder))) return index_path(folder);
  if (has_unfinished_build(folder)) {
    throw Error("{}: the build has not finished; if it was stopped, run it again to resume",
                folder.string());
  }
  if (!fs::exists(folder)) {
    throw Error("{}: there is no such folder; make a thesaurus with 'pds build'", folder.string());
  }
  throw Error(
      "{}: this is not a thesaurus, which is a folder with a file {}; make one with 'pds build'",
      folder.string(), index_path("").string());
}

}  // namespace

StoredThesaurus::StoredThesaurus(const fs::path& folder, const Runtime& runtime)
    : runtime_(runtime), index_(find_index(folder)) {
  folder_ = fs::absolute(folder);
}

Container StoredThesaurus::open_part(FileKind kind, std::uint64_t fingerprint) const {
  const fs::path path = part_path(folder_, kind, fingerprint);
  if (!fs::exists(path)) {
    throw Error(
        "{}: this part of the thesaurus is missing; copy the whole folder or build it again, or "
        "open it again if it was rebuilt meanwhile",
        path.string());
  }
  Container part(path, kind);
  part.require(part.fingerprint() == fingerprint, "it belongs to another thesaurus");
  return part;
}

void StoredThesaurus::check_parts() const {
  open_part(kCorpusFile, index_.manifest().corpus);
  for (const StoredTerm& term : index_.manifest().terms) {
    if (term.source == TermSource::kEvidence) open_part(kEvidenceFile, term.part);
    if (term.source == TermSource::kVectors) open_part(kEmbeddingsFile, term.part);
  }
}

const Corpus& StoredThesaurus::corpus() const {
  const std::scoped_lock lock(mutex_);
  if (!corpus_) {
    const Container part = open_part(kCorpusFile, index_.manifest().corpus);
    Corpus corpus = load_corpus(part.path(), runtime_.threads);
    part.require(corpus.vocabulary().size() == index_.vocabulary().size(),
                 "it belongs to another thesaurus");
    corpus_ = std::move(corpus);
  }
  return *corpus_;
}

Sources StoredThesaurus::sources() const {
  return Sources::read(open_part(kCorpusFile, index_.manifest().corpus));
}

const StoredEvidence& StoredThesaurus::evidence(const StoredTerm& term) const {
  const std::scoped_lock lock(mutex_);
  if (!evidence_.contains(term.part)) {
    const Container part = open_part(kEvidenceFile, term.part);
    StoredEvidence evidence(part, runtime_.threads);
    part.require(evidence.model().vocabulary().size() == index_.vocabulary().size(),
                 "it belongs to another thesaurus");
    evidence_.emplace(term.part, std::move(evidence));
  }
  return evidence_.at(term.part);
}

const Embeddings& StoredThesaurus::vectors(const StoredTerm& term) const {
  const std::scoped_lock lock(mutex_);
  if (!vectors_.contains(term.part)) {
    vectors_.emplace(term.part, Embeddings::load(open_part(kEmbeddingsFile, term.part).path()));
  }
  return vectors_.at(term.part);
}

const StoredTerm& StoredThesaurus::pds_term(std::string_view what) const {
  const Manifest& manifest = index_.manifest();
  if (manifest.terms.front().source == TermSource::kEvidence) return manifest.terms.front();
  if (manifest.terms.front().name == "pds") {
    throw Error("{} needs PDS with a language model; build the thesaurus with model=kneser-ney",
                what);
  }
  throw Error("{} needs PDS, and this thesaurus was built with {}; use --method pds-plus or pds",
              what, manifest.facts.method);
}

std::size_t StoredThesaurus::available(WordId word, std::size_t top) const {
  const std::size_t stored = index_.related(word).size();
  if (top > stored && stored == index_.manifest().facts.neighbors) warn_of_short_lists();
  return std::min(top, stored);
}

void StoredThesaurus::warn_of_short_lists() const {
  runtime_.observer->warning(fmt::format(
      "the thesaurus stores {} neighbours of a word; for more, build it with --neighbors",
      index_.manifest().facts.neighbors));
}

}  // namespace pds
