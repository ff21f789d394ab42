#include "corpus/prepare/draft.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/prepare/open_choices.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

void count_ids(std::span<const WordId> ids, std::vector<std::uint32_t>& counts) {
  for (const WordId id : ids) {
    if (id >= counts.size()) counts.resize(std::size_t{id} + 1);
    ++counts[id];
  }
}

/// In `tokens` input, a word's only known form is its token without the tag.
void add_forms_of_tokens(const Vocabulary& vocabulary, const Language& language,
                         Vocabulary& forms) {
  for (WordId id = 0; id < vocabulary.size(); ++id) {
    if (!vocabulary.is_word(id)) continue;
    forms.add(
        make_token(language.fold(vocabulary.lemma(id)), Pos::kNone) + '\t' + vocabulary.token(id),
        vocabulary.count(id));
  }
}

}  // namespace

void Draft::add_tokens(std::span<const WordId> tokens) {
  token_count_ += tokens.size();
  if (token_count_ > Corpus::kMaxTokens) {
    throw Error("the input has more than the limit of {} tokens; use a part of it",
                Corpus::kMaxTokens);
  }
  for (std::span<const WordId> rest = tokens; !rest.empty();) {
    if (chunks_.empty() || chunks_.back().size() == kChunkTokens)
      chunks_.emplace_back().reserve(kChunkTokens);
    BigVector<WordId>& chunk = chunks_.back();
    const auto part = rest.first(std::min(rest.size(), kChunkTokens - chunk.size()));
    chunk.insert(chunk.end(), part.begin(), part.end());
    rest = rest.subspan(part.size());
  }
}

void Draft::append(const EncodedBatch& batch) {
  add_tokens(batch.tokens);
  kinds_ |= batch.kinds;
  count_ids(batch.tokens, counts_);
  count_ids(batch.forms, form_counts_);
  sources_.add(batch.sources);
  source_bytes_ += batch.sources.bytes();
  if (overlong_.empty()) overlong_ = batch.overlong;
}

void Draft::expand(const std::map<WordId, std::vector<WordId>>& expansions) {
  if (expansions.empty()) return;
  std::vector<bool> expands(counts_.size());
  for (const auto& [id, parts] : expansions) expands[id] = true;
  token_count_ = 0;
  for (BigVector<WordId>& stored : std::exchange(chunks_, {})) {
    const BigVector<WordId> chunk = std::move(stored);
    for (auto begin = chunk.begin(); begin != chunk.end();) {
      const auto found = std::find_if(begin, chunk.end(), [&](WordId id) { return expands[id]; });
      add_tokens({begin, found});
      if (found == chunk.end()) break;
      add_tokens(expansions.at(*found));
      begin = found + 1;
    }
  }
}

BigVector<WordId> Draft::renumber(const std::vector<WordId>& final_ids) {
  BigVector<WordId> tokens(token_count_);
  Progress progress(runtime_, "numbering the words", chunks_.size());
  parallel_for(chunks_.size(), runtime_.threads, [&](std::size_t index, int /*worker*/) {
    const BigVector<WordId> chunk = std::move(chunks_[index]);
    std::transform(chunk.begin(), chunk.end(), &tokens[index * kChunkTokens],
                   [&](WordId id) { return final_ids[id]; });
    progress.advance();
  });
  return tokens;
}

PreparedCorpus Draft::finish(SeenStrings& seen, CorpusSettings settings,
                             Preprocessor preprocessor) {
  if (token_count_ == 0) throw Error("the input holds no words; check the files and their format");
  if (!overlong_.empty()) {
    runtime_.observer->warning(
        fmt::format("{}: this sentence, and any other of more than {} tokens, was read as several",
                    overlong_, kMaxSentenceTokens));
  }
  if (kinds_.raw && settings.tagging && !preprocessor.tags_raw_text()) {
    runtime_.observer->note(
        fmt::format("the built-in tagger is for English, so text in '{}' is left without tags and "
                    "lemmas; to have them, give --tagger or annotated text",
                    settings.language));
  }
  const Language& language = preprocessor.language();
  Vocabulary& forms = seen.forms.finished();
  for (WordId id = kFirstWord; id < form_counts_.size(); ++id) {
    forms.add(forms.token(id), form_counts_[id]);
  }
  counts_.resize(seen.tokens.size());
  auto [all, ids, expansions] =
      settle_choices(seen.tokens.finished(), counts_, language, settings.merge_names, forms);
  expand(expansions);
  if (settings.min_count == 0) {
    settings.min_count = min_count_for(token_count_ - 2 * std::uint64_t{counts_[kSentenceStart]});
  }
  Vocabulary kept;
  std::vector<TokenCount> rare;
  std::vector<WordId> kept_ids(all.size());
  for (WordId id = 0; id < all.size(); ++id) {
    if (all.count(id) == 0) continue;  // An alternative that was never chosen.
    const bool is_rare = all.count(id) < settings.min_count && all.is_word(id);
    if (is_rare) rare.push_back({all.token(id), all.count(id)});
    kept_ids[id] = kept.add(is_rare ? rare_class(all.pos(id)) : all.token(id), all.count(id));
  }
  std::vector<WordId> final_ids;
  Vocabulary vocabulary = kept.sorted(final_ids);
  for (WordId& id : ids) id = final_ids[kept_ids[id]];

  if (kinds_.tokens) add_forms_of_tokens(vocabulary, language, forms);
  preprocessor.learn(kinds_, forms);
  return {Corpus(std::move(vocabulary), renumber(ids), language), std::move(settings),
          std::move(preprocessor), RareWords(rare, runtime_.threads), std::move(sources_)};
}

}  // namespace pds
