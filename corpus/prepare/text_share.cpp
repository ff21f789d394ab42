#include "corpus/prepare/text_share.hpp"

#include <functional>
#include <numeric>
#include <string_view>

#include "base/io/files.hpp"
#include "base/store/byte_runs.hpp"
#include "corpus/prepare/open_choices.hpp"
#include "corpus/store/written_tokens.hpp"

namespace pds {
namespace {

/// What a batch has beside its arrays.
struct BatchFacts {
  std::uint64_t cited_sentences;
  PassageKinds kinds;
};

std::string runs_of_strings(SharedVocabulary& seen) {
  const Vocabulary& strings = seen.finished();
  std::string bytes;
  for (WordId id = kFirstWord; id < strings.size(); ++id) append_run(bytes, strings.token(id));
  return bytes;
}

/// Adds the strings of a section to `seen`, and gives their ids there. `renumber`, if given, first
/// changes the ids inside a string. It is told those of the strings before.
std::vector<WordId> adopt_strings(
    const Container& file, std::string_view section, SharedVocabulary& seen,
    const std::function<void(std::string&, std::span<const WordId>)>& renumber = {}) {
  std::vector<WordId> ids(kFirstWord);
  std::iota(ids.begin(), ids.end(), 0);
  const auto stored = file.map<char>(section);
  for (std::string_view rest(stored.data(), stored.size()); !rest.empty();) {
    std::string text = take_run(rest);
    if (renumber) renumber(text, ids);
    ids.push_back(seen.add(text));
  }
  return ids;
}

}  // namespace

void TextShare::add(std::size_t place, const EncodedBatch& batch) {
  const BatchFacts facts[] = {{batch.citations.sentences(), batch.kinds}};
  std::string bytes;
  append_run(bytes, facts);
  append_run(bytes, batch.tokens);
  append_run(bytes, batch.forms);
  append_run(bytes, batch.sentences);
  append_run(bytes, batch.citations.compressed());
  append_run(bytes, batch.overlong);
  if (place >= extents_.size()) extents_.resize(place + 1);
  extents_[place] = {batches_.size(), bytes.size()};
  batches_.insert(batches_.end(), bytes.begin(), bytes.end());
}

void TextShare::add_strings(SeenStrings& seen) {
  tokens_ = runs_of_strings(seen.tokens);
  forms_ = runs_of_strings(seen.forms);
  written_ = runs_of_strings(seen.written);
}

void TextShare::save(const std::filesystem::path& path, const Provenance& provenance) const {
  ContainerWriter writer(path, kTextShareFile, provenance);
  writer.add_value("reading", reading_);
  writer.add("batches", batches_);
  writer.add("extents", extents_);
  writer.add("tokens", tokens_);
  writer.add("forms", forms_);
  writer.add("written", written_);
  writer.commit();
}

StoredTextShare::StoredTextShare(const Container& file, SeenStrings& seen, bool keeps_sources)
    : file_(file),
      token_ids_(adopt_strings(file, "tokens", seen.tokens, renumber_open_hyphen)),
      form_ids_(adopt_strings(file, "forms", seen.forms)) {
  if (!keeps_sources) return;
  token_ids_ = adopt_strings(file, "written", seen.written, [&](std::string& key, auto /*before*/) {
    WrittenToken::renumber_key(key, token_ids_);
  });
}

EncodedBatch StoredTextShare::batch(std::size_t place) const {
  const auto extents = file_.map<TextShare::Extent>("extents");
  file_.require(place < extents.size(), "it is of a shorter text");
  std::string bytes;
  stream_mapped(file_.map<std::byte>("batches").subspan(extents[place].start, extents[place].size),
                [&](std::span<const std::byte> piece) {
                  bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
                });
  std::string_view rest = bytes;
  const BatchFacts facts = take_run<std::vector<BatchFacts>>(rest).front();
  // The members are made in their order, which is that of `add`.
  EncodedBatch batch{take_run<std::vector<WordId>>(rest),
                     take_run<std::vector<WordId>>(rest),
                     take_run<std::vector<std::uint32_t>>(rest),
                     facts.kinds,
                     CitationBlock(take_run(rest), facts.cited_sentences),
                     take_run(rest)};
  for (WordId& id : batch.tokens) id = token_ids_[id];
  for (WordId& id : batch.forms) id = form_ids_[id];
  return batch;
}

}  // namespace pds
