#include "corpus/prepare/draft.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/spelling_table.hpp"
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

/// Gives each lemma its standard spelling. `ids` are of `vocabulary`.
void merge_spellings(const SpellingTable& spellings, Vocabulary& vocabulary,
                     std::vector<WordId>& ids) {
  Vocabulary merged;
  std::vector<WordId> new_ids;
  for (WordId id = 0; id < vocabulary.size(); ++id)
    new_ids.push_back(
        merged.add(spellings.standard_token(vocabulary.token(id)), vocabulary.count(id)));
  for (WordId& id : ids) id = new_ids[id];
  vocabulary = std::move(merged);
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

/// A break is shown as a space between two words, and as nothing inside one. The result holds the
/// texts that were changed.
std::deque<std::string> remove_possible_breaks(std::span<WrittenToken> tokens) {
  std::deque<std::string> changed;
  for (WrittenToken& token : tokens) {
    for (std::string_view* text : {&token.gap, &token.shown}) {
      if (text->find(kPossibleBreak) == std::string_view::npos) continue;
      std::string& plain = changed.emplace_back(*text);
      if (text == &token.gap) std::ranges::replace(plain, kPossibleBreak, ' ');
      std::erase(plain, kPossibleBreak);
      *text = plain;
    }
  }
  return changed;
}

/// The words of a corpus once the rare ones are replaced.
struct KeptWords {
  Vocabulary vocabulary;
  /// Those under `min_count`, as views of all the words, and in the order of their LemmaIds.
  std::vector<TokenCount> rare;
  /// By id among all the words.
  std::vector<WordId> words;
  std::vector<LemmaId> lemmas;
};

KeptWords keep_words(const Vocabulary& all, std::uint64_t min_count) {
  KeptWords result{.words = std::vector<WordId>(all.size())};
  Vocabulary kept;
  std::vector<WordId> rare;
  for (WordId id = 0; id < all.size(); ++id) {
    if (all.count(id) == 0) continue;  // An alternative that was never chosen.
    const bool is_rare = all.count(id) < min_count && all.is_word(id);
    if (is_rare) rare.push_back(id);
    result.words[id] = kept.add(is_rare ? rare_class(all.pos(id)) : all.token(id), all.count(id));
  }
  std::vector<WordId> final_ids;
  result.vocabulary = kept.sorted(final_ids);
  for (WordId& id : result.words) id = final_ids[id];
  result.lemmas = result.words;
  std::ranges::sort(rare, {}, [&](WordId id) { return std::string_view(all.token(id)); });
  for (const WordId id : rare) {
    result.lemmas[id] = result.vocabulary.size() + result.rare.size();
    result.rare.push_back({all.token(id), all.count(id)});
  }
  return result;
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
  citations_.add(batch.citations);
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

void Draft::expand_written(const std::map<WordId, std::vector<WordId>>& expansions,
                           std::vector<WrittenToken>& written) {
  std::map<WordId, std::vector<WordId>> parts;
  for (WordId id = 0, given = written.size(); id < given && !expansions.empty(); ++id) {
    const auto words = expansions.find(written[id].word);
    if (words == expansions.end()) continue;
    const auto [left, hyphen, right] = BrokenWord::from_source(written[id].shown);
    const std::uint32_t count = std::exchange(counts_[id], 0);
    std::vector<WrittenToken> apart = {
        {words->second.front(), written[id].gap, left, left},
        {words->second.back(), {hyphen.data() + hyphen.size(), right.data()}, right, right}};
    if (!hyphen.empty()) apart.insert(apart.begin() + 1, {words->second[1], "", hyphen, hyphen});
    for (const WrittenToken& part : apart) {
      parts[id].push_back(written.size());
      written.push_back(part);
      counts_.push_back(count);
    }
  }
  expand(parts);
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
        fmt::format("no tagger is built in for '{}', so the text is left without tags and lemmas; "
                    "to have them, run 'pds tagger train' on a Universal Dependencies treebank and "
                    "give its file as --tagger",
                    settings.language));
  }
  const Language& language = preprocessor.language();
  Vocabulary& forms = seen.forms.finished();
  for (WordId id = kFirstWord; id < form_counts_.size(); ++id) {
    forms.add(forms.token(id), form_counts_[id]);
  }
  std::vector<WrittenToken> written(citations_.empty() ? 0 : seen.written.size());
  counts_.resize(written.empty() ? seen.tokens.size() : written.size());
  std::vector<std::uint32_t> word_counts(seen.tokens.size());
  for (WordId id = 0; id < counts_.size(); ++id) {
    if (!written.empty()) written[id] = WrittenToken::from_key(seen.written.finished(), id);
    word_counts[written.empty() ? id : written[id].word] += counts_[id];
  }
  auto [all, ids, expansions] = settle_choices(seen.tokens.finished(), word_counts, language,
                                               settings.merge_names, forms, runtime_);
  if (!preprocessor.spellings().empty()) merge_spellings(preprocessor.spellings(), all, ids);
  written.empty() ? expand(expansions) : expand_written(expansions, written);
  if (settings.min_count == 0) {
    settings.min_count = min_count_for(token_count_ - 2 * std::uint64_t{counts_[kSentenceStart]});
  }
  KeptWords kept = keep_words(all, settings.min_count);
  if (kinds_.tokens) add_forms_of_tokens(kept.vocabulary, language, forms);
  preprocessor.learn(kinds_, forms);

  Sources sources{.citations = std::move(citations_)};
  BigVector<WordId> words;
  if (written.empty()) {
    for (WordId& id : ids) id = kept.words[id];
    words = renumber(ids);
  } else {
    CorpusLemmas lemmas{kept.vocabulary};
    for (const TokenCount& rare : kept.rare) lemmas.rare.push_back(rare.token);
    for (WrittenToken& token : written) token.word = kept.lemmas[ids[token.word]];
    [[maybe_unused]] const std::deque<std::string> texts = remove_possible_breaks(written);
    const Lexicon lexicon = make_lexicon(written, counts_, lemmas, language, runtime_.threads, ids);
    written = {};
    sources.tokens = TokenPages(lexicon, renumber(ids), runtime_);
    words = sources.tokens.unpack(runtime_);
  }
  return {Corpus(std::move(kept.vocabulary), std::move(words), language), std::move(settings),
          std::move(preprocessor), RareWords(kept.rare, runtime_.threads), std::move(sources)};
}

}  // namespace pds
