#include <algorithm>
#include <numeric>

#include "base/fingerprint.hpp"
#include "base/parallel.hpp"
#include "corpus/spelling.hpp"
#include "corpus/terms/sentence_words.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {
namespace {

/// Chooses the occurrences to join.
class Joiner {
 public:
  Joiner(const Corpus& plain, std::uint64_t enough)
      : tokens_(plain.tokens()), enough_(enough), taken_(tokens_.size()) {
    for (WordId word = 0; word < plain.vocabulary().size(); ++word) {
      const std::uint64_t count = plain.vocabulary().count(word);
      spare_.push_back(static_cast<std::int64_t>(count - share_of(count)));
    }
  }

  /// The occurrences that a word or term is sure to keep.
  std::uint64_t share_of(std::uint64_t count) const { return std::min(enough_, (count + 2) / 3); }

  void join(WordId term, std::span<const Span> occurrences, std::uint64_t most) {
    for (std::size_t i = 0; i < occurrences.size() && most > 0; ++i) {
      __builtin_prefetch(&tokens_[occurrences[std::min(i + 16, occurrences.size() - 1)].start]);
      if (!take(occurrences[i])) continue;
      joins_.push_back({0, occurrences[i], term});
      --most;
    }
  }

  /// Gives up the joins, in order, and sets `joined` to the text that they make.
  std::vector<Join> finish(BigVector<WordId>& joined) {
    std::ranges::sort(joins_, {}, &Join::plain);
    joined.resize(tokens_.size());
    Position read = 0;
    Position written = 0;
    const auto copy_up_to = [&](Position end) {
      std::ranges::copy(tokens_.subspan(read, end - read), joined.data() + written);
      written += end - read;
    };
    for (Join& join : joins_) {
      copy_up_to(join.plain.start);
      join.joined = written;
      joined[written++] = join.term;
      read = join.plain.start + join.plain.length;
    }
    copy_up_to(tokens_.size());
    joined.resize(written);
    return std::move(joins_);
  }

 private:
  bool take(Span span) {
    const auto words = tokens_.subspan(span.start, span.length);
    const auto first = taken_.begin() + span.start;
    if (std::count(first, first + span.length, true) > 0 ||
        std::ranges::any_of(
            words, [&](WordId word) { return spare_[word] < std::ranges::count(words, word); })) {
      return false;
    }
    std::fill_n(first, span.length, true);
    for (const WordId word : words) --spare_[word];
    return true;
  }

  std::span<const WordId> tokens_;
  std::uint64_t enough_;
  std::vector<bool> taken_;
  /// By word: how many more of its occurrences may go into terms.
  std::vector<std::int64_t> spare_;
  std::vector<Join> joins_;
};

/// First each term gets its sure share, the rarest first. Then the longest take what they can. It
/// sorts the terms' occurrences, and sets `joined` to the text.
std::vector<Join> choose_joins(const Corpus& plain, Terms& terms, std::uint64_t enough,
                               BigVector<WordId>& joined) {
  const TermTable& table = terms.table;
  Joiner joiner(plain, enough);
  std::vector<WordId> order(table.keys.size());
  std::iota(order.rbegin(), order.rend(), 0);
  for (const WordId term : order) {
    const std::vector<Span>& all = terms.occurrences[term];
    joiner.join(table.first + term, all, joiner.share_of(all.size()));
  }
  std::ranges::reverse(order);
  std::ranges::stable_sort(order, std::greater(),
                           [&](WordId term) { return std::ranges::count(table.keys[term], ' '); });
  for (const WordId term : order) {
    std::ranges::sort(terms.occurrences[term]);
    joiner.join(table.first + term, terms.occurrences[term], UINT64_MAX);
  }
  return joiner.finish(joined);
}

std::vector<std::uint32_t> count_words_alone(const Corpus& plain) {
  const std::vector<Pos> tags = tags_of(plain.vocabulary());
  const auto tokens = plain.tokens();
  std::vector<std::uint32_t> alone(tags.size());
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    alone[tokens[at]] += static_cast<int>(!is_nominal(tags[tokens[at]])) |
                         static_cast<int>(stands_alone(tags[tokens[at - 1]], tags[tokens[at + 1]]));
  }
  return alone;
}

WrittenText text_of_joined(const std::shared_ptr<const Terms>& terms) {
  const WrittenText& plain = terms->plain_text;
  WrittenText text{.fingerprint =
                       fingerprint(std::as_bytes(std::span(terms->joins)), plain.fingerprint)};
  if (!plain.around) return text;
  text.around = [terms](Span span) {
    const Position start = plain_span(terms->joins, span.start).start;
    return terms->plain_text.around(
        {start, plain_span(terms->joins, span.start + span.length).start - start});
  };
  return text;
}

}  // namespace

Corpus join_terms(const Corpus& plain, std::vector<Phrase> phrases, std::uint64_t enough,
                  int threads) {
  const auto terms = std::make_shared<Terms>(
      Terms{.vocabulary = plain.vocabulary(), .plain_text = plain.written()});
  TermTable& table = terms->table;
  table.first = plain.vocabulary().size();
  std::ranges::sort(phrases, [](const Phrase& a, const Phrase& b) {
    return std::forward_as_tuple(b.occurrences.size(), a.key) <
           std::forward_as_tuple(a.occurrences.size(), b.key);
  });
  std::vector<std::uint32_t> terms_alone;
  for (Phrase& phrase : phrases) {
    std::string token = make_token(phrase.label, phrase.pos);
    // The tokeniser may have kept this spelling whole elsewhere, as a word.
    if (terms->vocabulary.find(token)) token = make_token(phrase.key, phrase.pos);
    if (terms->vocabulary.find(token)) continue;
    terms->vocabulary.add(token, phrase.occurrences.size());
    const auto words =
        plain.tokens().subspan(phrase.occurrences[0].start, phrase.occurrences[0].length);
    table.tokens.emplace_back(words.begin(), words.end());
    table.keys.push_back(std::move(phrase.key));
    terms_alone.push_back(phrase.alone);
    terms->occurrences.push_back(std::move(phrase.occurrences));
  }

  BigVector<WordId> tokens;
  parallel_for(2, threads, [&](std::size_t task, int) {
    if (task == 0) {
      terms->joins = choose_joins(plain, *terms, enough, tokens);
    } else {
      table.alone = count_words_alone(plain);
      table.alone.insert(table.alone.end(), terms_alone.begin(), terms_alone.end());
    }
  });
  std::vector<std::uint64_t> counts(terms->vocabulary.size());
  for (WordId word = 0; word < table.first; ++word) counts[word] = plain.vocabulary().count(word);
  for (const Join& join : terms->joins) {
    ++counts[join.term];
    for (const WordId word : plain.tokens().subspan(join.plain.start, join.plain.length))
      --counts[word];
  }
  Vocabulary vocabulary;
  for (WordId id = 0; id < counts.size(); ++id)
    vocabulary.add(terms->vocabulary.token(id), counts[id]);
  Corpus joined(std::move(vocabulary), std::move(tokens), plain.language());
  joined.set_written_text(text_of_joined(terms));
  joined.set_terms(terms);
  return joined;
}

}  // namespace pds
