#include "corpus/terms/sentence_words.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <mutex>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/token_pages.hpp"

namespace pds {
namespace {

constexpr std::size_t kTokensInTask = 1 << 16;
constexpr std::size_t kColumnsOfSpelling = 4;

struct Sighting {
  Position start;
  /// That of its Proposal, until it is spelt. Then an id in a Vocabulary of "key\tlabel\ttag\t",
  /// with another tab if it is declined.
  std::uint32_t mark;
  std::uint16_t length;
  std::uint8_t head;
  std::uint8_t pos : 7;
  std::uint8_t alone : 1;
};

/// Makes SentenceWords, from one that is ready for each distinct token.
class WordReader {
 public:
  WordReader(const Corpus& corpus, const PhraseRule& rule, int threads)
      : corpus_(corpus), written_(corpus.written().tokens.get()), forms_(threads) {
    std::vector<TaggedLemma> parts;
    for (WordId word = 0; word < corpus.vocabulary().size(); ++word)
      parts.push_back(split_token(corpus.vocabulary().token(word)));
    known_.resize(written_ != nullptr ? written_->lexicon().tokens().size() : parts.size());
    parallel_blocks(known_.size(), kTokensInTask / 8, threads, [&](auto id, auto end, int worker) {
      for (; id < end; ++id) {
        const WordId word = written_ != nullptr ? written_->lexicon().lemma_of(id).word : id;
        const auto [lemma, pos] = parts[word];
        known_[id] = {word, pos, lemma, lemma, lemma == "-"};
        if (written_ != nullptr && id >= kFirstWord) set_form(id, rule, forms_[worker]);
      }
    });
  }

  void read(Span span, std::vector<TokenId>& tokens, std::vector<SentenceWord>& words) const {
    std::span<const TokenId> ids = corpus_.tokens().subspan(span.start, span.length);
    if (written_ != nullptr) {
      tokens.resize(span.length);
      written_->read(span.start, span.start + span.length, tokens.data());
      ids = tokens;
    }
    words.resize(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) words[i] = known_[ids[i]];
    for (std::size_t i = 1; written_ == nullptr && i < ids.size(); ++i)
      words[i].glued |= words[i - 1].lemma == "-";
  }

 private:
  void set_form(TokenId id, const PhraseRule& rule, std::deque<std::string>& forms) {
    const Lexicon& lexicon = written_->lexicon();
    const Lexicon::Token& token = lexicon.tokens()[id];
    SentenceWord& word = known_[id];
    if (lexicon.text(token.form).empty()) {
      word.form = "";
      word.glued = true;
      return;
    }
    const std::string_view shown = lexicon.text(token.shown);
    if (shown.empty()) return;
    // The format `tokens` writes each word with its tag.
    const auto [bare, tag] = split_token(shown);
    const std::string_view own = tag == word.pos ? bare : shown;
    std::string form = to_lower(std::ranges::all_of(own, is_ascii) ? own : plain_spelling(own));
    if (rule.respell && form != word.lemma) form = rule.respell(form);
    word.glued = lexicon.text(token.gap).empty();
    if (form == word.lemma) return;
    const std::string_view folded = lexicon.text(token.folded);
    word.form = form == folded ? folded : std::string_view(forms.emplace_back(std::move(form)));
  }

  const Corpus& corpus_;
  const TokenPages* written_;
  BigVector<SentenceWord> known_;
  /// By worker: those that the lexicon lacks.
  std::vector<std::deque<std::string>> forms_;
};

/// In the order of the text.
BigVector<Sighting> sight_phrases(const Corpus& corpus, const WordReader& reader,
                                  const PhraseRule& rule, const Runtime& runtime) {
  const auto text = corpus.tokens();
  BigVector<Sighting> all;
  Progress progress(runtime, "finding terms", text.size());
  parallel_in_order(text.size() / kTokensInTask + 1, runtime.threads, [&](std::size_t task) {
    const auto share = text.subspan(task * kTokensInTask);
    const std::size_t size = std::min(kTokensInTask, share.size());
    std::vector<Sighting> own;
    std::vector<TokenId> tokens;
    std::vector<SentenceWord> words;
    std::vector<Proposal> proposals;
    for (auto begin = std::ranges::find(share, kSentenceStart); begin < share.begin() + size;) {
      const auto end = std::find(begin, share.end(), kSentenceEnd) + 1;
      const auto start = static_cast<Position>(begin - text.begin());
      reader.read({start, static_cast<std::uint32_t>(end - begin)}, tokens, words);
      begin = end;
      proposals.clear();
      rule.propose(words, proposals);
      for (const auto& [first, last, pos, mark, head] : proposals) {
        own.push_back({static_cast<Position>(start + first), mark,
                       static_cast<std::uint16_t>(last - first), head,
                       static_cast<std::uint8_t>(pos),
                       stands_alone(words[first - 1].pos, words[last].pos)});
      }
    }
    progress.advance(size);
    return [&, own = std::move(own)] { all.insert(all.end(), own.begin(), own.end()); };
  });
  return all;
}

/// Nearly all phrases are too rare, and their marks show that before any is spelt.
void drop_rare(BigVector<Sighting>& sightings, std::uint64_t least) {
  if (least <= 1) return;
  const auto enough = static_cast<std::uint8_t>(std::min<std::uint64_t>(least, UINT8_MAX));
  WorkVector<std::uint8_t> counts(std::bit_ceil(8 * sightings.size() / enough + 1), 0);
  const auto count_of = [&](const Sighting& seen) -> std::uint8_t& {
    return counts[seen.mark & (counts.size() - 1)];
  };
  for (const Sighting& seen : sightings) count_of(seen) += count_of(seen) < enough ? 1 : 0;
  std::erase_if(sightings, [&](const Sighting& seen) { return count_of(seen) < enough; });
}

Vocabulary spell_sightings(std::span<Sighting> sightings, const WordReader& reader,
                           const PhraseRule& rule, const Runtime& runtime) {
  Vocabulary spellings;
  std::mutex mutex;
  Progress progress(runtime, "spelling terms", sightings.size());
  parallel_blocks(sightings.size(), kTokensInTask, runtime.threads, [&](auto begin, auto end, int) {
    const std::span<Sighting> share = sightings.subspan(begin, end - begin);
    Vocabulary own;
    std::vector<TokenId> tokens;
    std::vector<SentenceWord> words;
    for (Sighting& seen : share) {
      const auto pos = static_cast<Pos>(seen.pos);
      reader.read({seen.start, seen.length}, tokens, words);
      auto [key, label, is_declined] =
          rule.spell(words, {0, seen.length, pos, seen.mark, seen.head});
      key.append("\t").append(label).append("\t").append(pos_name(pos));
      seen.mark = own.add(key.append(is_declined ? "\t\t" : "\t"), 1);
    }
    progress.advance(share.size());
    const std::scoped_lock lock(mutex);
    std::vector<WordId> ids;
    for (WordId id = 0; id < own.size(); ++id)
      ids.push_back(spellings.add(own.token(id), own.count(id)));
    for (Sighting& seen : share) seen.mark = ids[seen.mark];
  });
  return spellings;
}

/// The commonest value of one column of some spellings.
std::string_view commonest(const Vocabulary& spellings, std::span<const WordId> ids,
                           std::size_t column) {
  std::map<std::string_view, std::uint64_t> counts;
  for (const WordId id : ids)
    counts[split(spellings.token(id), '\t')[column]] += spellings.count(id);
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

}  // namespace

std::vector<Pos> tags_of(const Vocabulary& vocabulary) {
  std::vector<Pos> tags(vocabulary.size());
  for (WordId word = 0; word < tags.size(); ++word) tags[word] = vocabulary.pos(word);
  return tags;
}

bool is_mostly_tagged(const Vocabulary& vocabulary) {
  std::int64_t lead = 0;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    lead += static_cast<std::int64_t>(vocabulary.count(word)) *
            (vocabulary.pos(word) == Pos::kNone ? -1 : 1);
  }
  return lead > 0;
}

std::vector<Phrase> gather_phrases(const Corpus& corpus, const PhraseRule& rule,
                                   std::uint64_t least, const Runtime& runtime) {
  const WordReader reader(corpus, rule, runtime.threads);
  BigVector<Sighting> sightings = sight_phrases(corpus, reader, rule, runtime);
  drop_rare(sightings, least);
  const Vocabulary spellings = spell_sightings(sightings, reader, rule, runtime);
  const auto key_of = [](std::string_view spelling) {
    return spelling.substr(0, spelling.find('\t'));
  };
  Vocabulary keys;
  std::vector<WordId> key_ids(spellings.size());
  for (WordId id = kFirstWord; id < spellings.size(); ++id)
    key_ids[id] = keys.add(key_of(spellings.token(id)), spellings.count(id));
  std::map<std::string_view, std::vector<WordId>> by_key;
  for (WordId id = kFirstWord; id < spellings.size(); ++id) {
    if (keys.count(key_ids[id]) >= least) by_key[key_of(spellings.token(id))].push_back(id);
  }
  std::vector<Phrase> phrases;
  std::vector<std::size_t> phrase_of(spellings.size(), SIZE_MAX);
  for (const auto& [key, ids] : by_key) {
    for (const WordId id : ids) phrase_of[id] = phrases.size();
    std::vector<WordId> cited = ids;
    std::erase_if(cited, [&](WordId id) {
      return split(spellings.token(id), '\t').size() > kColumnsOfSpelling;
    });
    phrases.push_back({std::string(key),
                       std::string(commonest(spellings, cited.empty() ? ids : cited, 1)),
                       parse_pos(commonest(spellings, ids, 2)).value_or(Pos::kNone)});
  }
  for (const bool alone : {true, false}) {
    for (const Sighting& seen : sightings) {
      if (seen.alone != alone || phrase_of[seen.mark] == SIZE_MAX) continue;
      Phrase& phrase = phrases[phrase_of[seen.mark]];
      phrase.occurrences.push_back({seen.start, seen.length});
      phrase.alone += alone ? 1 : 0;
    }
  }
  return phrases;
}

}  // namespace pds
