#include "thesaurus/store/stored_thesaurus.hpp"

#include <algorithm>

#include "corpus/store/corpus_file.hpp"
#include "methods/registry.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/store/folder.hpp"
#include "thesaurus/store/upgrade.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCorpusPart = "corpus";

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
    : folder_(folder.empty() ? folder : fs::absolute(folder)), runtime_(runtime) {
  // A build replaces the index and then removes the old parts. If a part is missing and the index
  // has changed, that has just happened.
  do {
    index_.emplace(find_index(folder));
    parts_.clear();
    for (const StoredTerm& term : index_->manifest().terms) {
      const MethodType* type = find_method_type(term.name);
      index_->file().require(type != nullptr, "a term is of no known method");
      parts_[term.name].open(folder, type->part, term.part);
    }
    parts_[kCorpusPart].open(folder, kCorpusFile, index_->manifest().corpus);
  } while (std::ranges::any_of(parts_,
                               [](const auto& part) { return part.second.failure != nullptr; }) &&
           Container(index_path(folder)).fingerprint() != index_->file().fingerprint());
}

void StoredThesaurus::Part::open(const fs::path& folder, FileKind kind, std::uint64_t fingerprint) {
  if (fingerprint == 0) return;
  try {
    const fs::path path = part_path(folder, kind, fingerprint);
    if (!fs::exists(path)) {
      throw Error(
          "{}: this part of the thesaurus is missing; copy the whole folder or build it again",
          path.string());
    }
    file.emplace(path, kind);
    file->require(file->fingerprint() == fingerprint, "it belongs to another thesaurus");
  } catch (const Error&) {
    failure = std::current_exception();
  }
}

const Container& StoredThesaurus::Part::get() const {
  if (failure) std::rethrow_exception(failure);
  return file.value();
}

void StoredThesaurus::check_parts() const {
  for (const auto& [name, part] : parts_) {
    if (part.failure) std::rethrow_exception(part.failure);
  }
}

void StoredThesaurus::verify() const {
  check_parts();
  index_->file().verify();
  for (const auto& [name, part] : parts_) {
    if (part.file) part.file->verify();
  }
}

bool StoredThesaurus::has_corpus() const {
  return !parts_.at(kCorpusPart).failure;
}

const StoredCorpus& StoredThesaurus::corpus() const {
  return *corpus_.get(
      [&] { return std::make_unique<StoredCorpus>(parts_.at(kCorpusPart).get(), runtime_); });
}

void StoredThesaurus::find(
    std::span<const WordId> entries, const std::function<bool(WordId, Span)>& visit,
    const std::function<bool(std::uint64_t, std::uint64_t)>& may_hold) const {
  std::vector<WordId> words;
  std::vector<std::pair<Span, WordId>> of_terms;
  for (const WordId id : entries) {
    if (!index_->terms().is_term(id)) {
      words.push_back(id);
      continue;
    }
    for (const Span span : index_->terms().occurrences(id)) of_terms.emplace_back(span, id);
  }
  std::ranges::sort(of_terms);
  auto next = of_terms.begin();
  bool goes_on = true;
  const auto visit_terms_before = [&](Position end) {
    for (; goes_on && next != of_terms.end() && next->first.start < end; ++next)
      goes_on = visit(next->second, next->first);
    return goes_on;
  };
  const TokenPages& tokens = corpus().tokens();
  tokens.find(
      words,
      [&](Position at) { return goes_on = visit_terms_before(at) && visit(tokens[at], {at}); },
      may_hold);
  visit_terms_before(UINT32_MAX);
}

const PairScorer* StoredThesaurus::scorer(const StoredTerm& term) const {
  const auto open = find_method_type(term.name)->open;
  if (open == nullptr) return nullptr;
  const Part& part = parts_.at(term.name);
  const auto make = [&] {
    return term.part == 0 ? scorer_from_corpus(*this, term)
                          : open({part.get(), joined(), index_->vocabulary(), runtime_});
  };
  return part.scorer.get(make).get();
}

const Evidence* StoredThesaurus::evidence_of(const StoredTerm& term) const {
  const bool has_one =
      term.part != 0 && find_method_type(term.name)->part.name == kEvidenceFile.name;
  return has_one ? scorer(term)->evidence() : nullptr;
}

const Evidence& StoredThesaurus::evidence(std::string_view what) const {
  const Manifest& manifest = index_->manifest();
  if (const Evidence* leading = evidence_of(manifest.terms.front())) return *leading;
  throw Error(
      "{} needs PDS's slot model, which this {} thesaurus lacks; build it with --method pds-plus "
      "or pds",
      what, manifest.facts.method);
}

const SlotModel& StoredThesaurus::leading_model(std::string_view what) const {
  return evidence(what).model();
}

const SlotModel* StoredThesaurus::own_model() const {
  const Evidence* own = own_evidence();
  return own != nullptr ? &own->model() : nullptr;
}

const Evidence* StoredThesaurus::own_evidence() const {
  for (const StoredTerm& term : index_->manifest().terms) {
    const Evidence* found = evidence_of(term);
    if (found != nullptr && found->model().outside_source().empty()) return found;
  }
  return nullptr;
}

bool StoredThesaurus::scores_are_logarithms() const {
  return index_->manifest().terms.front().weighting.logarithm;
}

std::span<const TopicVector> StoredThesaurus::topics() const {
  const auto stored = later_section<TopicVector>(index_->file(), "topics");
  if (stored.empty()) return topics_.get([&] { return topics_from_corpus(*this); });
  index_->file().require(stored.size() == index_->vocabulary().size(),
                         "the topics do not fit the vocabulary");
  return stored;
}

std::size_t StoredThesaurus::available(WordId word, std::size_t top) const {
  const std::size_t stored = index_->related(word).size();
  if (top > stored && stored == index_->manifest().facts.neighbors) warn_of_short_lists();
  return std::min(top, stored);
}

void StoredThesaurus::warn_of_short_lists() const {
  runtime_.observer->warning(fmt::format(
      "the thesaurus stores {} neighbours of a word; for more, build it with --neighbors",
      index_->manifest().facts.neighbors));
}

}  // namespace pds
