#include "corpus/terms/sentence_words.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::size_t kSentencesInTask = 4096;
constexpr std::size_t kColumnsOfSpelling = 4;

struct Sighting {
  /// In a Vocabulary of "key\tlabel\ttag\t", with another tab if it is declined.
  WordId spelling;
  Position start;
  std::uint32_t length : 31;
  std::uint32_t alone : 1;
};

struct Sightings {
  Vocabulary spellings;
  BigVector<Sighting> all;
};

/// Makes SentenceWords, for one thread.
class WordReader {
 public:
  WordReader(const Corpus& corpus, std::span<const TaggedLemma> parts)
      : parts_(parts),
        read_(corpus.written().sentences ? corpus.written().sentences(corpus.vocabulary())
                                         : nullptr) {}

  std::span<const SentenceWord> words(std::uint64_t number, std::span<const WordId> tokens) {
    const auto written = read_ ? read_(number, tokens.subspan(1, tokens.size() - 2))
                               : std::vector<std::string_view>();
    words_.clear();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const auto [lemma, pos] = parts_[tokens[i]];
      const bool is_written = i > 0 && i <= written.size() && !written[i - 1].empty();
      if (is_written && i > 1 && written[i - 2].begin() == written[i - 1].begin() &&
          !written[i - 2].empty()) {
        words_.push_back({tokens[i], pos, lemma, "", true});
      } else if (is_written) {
        // The format `tokens` writes each word with its tag.
        const auto [bare, tag] = split_token(written[i - 1]);
        const std::string_view form = tag == pos ? bare : written[i - 1];
        words_.push_back(
            {tokens[i], pos, lemma,
             std::ranges::all_of(form, is_ascii) ? to_lower(form) : to_lower(plain_spelling(form)),
             i > 1 && written[i - 2].end() == form.begin()});
      } else {
        words_.push_back({tokens[i], pos, lemma, std::string(lemma),
                          lemma == "-" || (i > 0 && words_.back().lemma == "-")});
      }
    }
    return words_;
  }

 private:
  std::span<const TaggedLemma> parts_;
  WrittenText::SentenceReader read_;
  std::vector<SentenceWord> words_;
};

Sightings sight_phrases(const Corpus& corpus, const ProposePhrases& propose,
                        const Runtime& runtime) {
  const auto tokens = corpus.tokens();
  std::vector<TaggedLemma> parts;
  for (WordId word = 0; word < corpus.vocabulary().size(); ++word)
    parts.push_back(split_token(corpus.vocabulary().token(word)));
  std::vector<Position> starts = {0};
  starts.reserve(corpus.sentence_count() + 1);
  for (Position at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == kSentenceEnd) starts.push_back(at + 1);
  }

  Sightings found;
  std::mutex mutex;
  Progress progress(runtime, "finding terms", corpus.sentence_count());
  parallel_blocks(
      corpus.sentence_count(), kSentencesInTask, runtime.threads,
      [&](std::size_t begin, std::size_t end, int) {
        WordReader reader(corpus, parts);
        Sightings own;
        std::vector<Proposal> proposals;
        for (std::size_t number = begin; number < end; ++number) {
          const auto words = reader.words(
              number, tokens.subspan(starts[number], starts[number + 1] - starts[number]));
          proposals.clear();
          propose(words, proposals);
          for (auto& [first, last, key, label, pos, is_declined] : proposals) {
            key.append("\t")
                .append(label)
                .append("\t")
                .append(pos_name(pos))
                .append(is_declined ? "\t\t" : "\t");
            own.all.push_back({own.spellings.add(key, 1),
                               static_cast<Position>(starts[number] + first),
                               static_cast<std::uint32_t>(last - first),
                               stands_alone(words[first - 1].pos, words[last].pos)});
          }
        }
        progress.advance(end - begin);
        const std::scoped_lock lock(mutex);
        std::vector<WordId> ids;
        for (WordId id = 0; id < own.spellings.size(); ++id)
          ids.push_back(found.spellings.add(own.spellings.token(id), own.spellings.count(id)));
        for (Sighting& seen : own.all) seen.spelling = ids[seen.spelling];
        found.all.insert(found.all.end(), own.all.begin(), own.all.end());
      });
  return found;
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

std::vector<Phrase> gather_phrases(const Corpus& corpus, const ProposePhrases& propose,
                                   std::uint64_t least, const Runtime& runtime) {
  const auto [spellings, sightings] = sight_phrases(corpus, propose, runtime);
  const auto key_of = [](std::string_view spelling) {
    return spelling.substr(0, spelling.find('\t'));
  };
  // Nearly all keys are too rare, and a hash table finds that out before any is sorted.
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
    std::erase_if(cited, [&all = spellings](WordId id) {
      return split(all.token(id), '\t').size() > kColumnsOfSpelling;
    });
    phrases.push_back({std::string(key),
                       std::string(commonest(spellings, cited.empty() ? ids : cited, 1)),
                       parse_pos(commonest(spellings, ids, 2)).value_or(Pos::kNone)});
  }
  for (const bool alone : {true, false}) {
    for (const Sighting& seen : sightings) {
      if (seen.alone != alone || phrase_of[seen.spelling] == SIZE_MAX) continue;
      Phrase& phrase = phrases[phrase_of[seen.spelling]];
      phrase.occurrences.push_back({seen.start, seen.length});
      phrase.alone += alone ? 1 : 0;
    }
  }
  // The threads finished in any order.
  for (Phrase& phrase : phrases) {
    std::ranges::sort(std::span(phrase.occurrences).first(phrase.alone));
    std::ranges::sort(std::span(phrase.occurrences).subspan(phrase.alone));
  }
  return phrases;
}

}  // namespace pds
