#include "corpus/languages/tagger/splitting/word_ends.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include "base/fingerprint.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// Of a word that is looked up as a whole.
constexpr std::size_t kMostPieces = 7;

/// Any letter is 'a'. Marks that a Skeleton tells apart stay apart.
char kind_of(char c) {
  return is_letter(c) ? 'a' : c;
}

Feature shape_of(const TextPiece& piece) {
  return make_feature(50, piece.first, piece.last);
}

std::uint64_t spelling_of(const TextPiece& piece, bool with_capitals) {
  if (!is_alphanumeric(piece.first)) return piece.first;
  if (is_digit(piece.first) && is_digit(piece.last)) return '0' + std::min(piece.length, 5U);
  return with_capitals ? fingerprint(piece.text) : fingerprint(simple_lower(piece.text));
}

/// The keys of a word of several pieces, as they are added.
struct MarkedWord {
  Feature cased = 1;
  Feature caseless = 2;

  void add(std::uint64_t with_capitals, std::uint64_t without) {
    cased = make_feature(51, cased, with_capitals);
    caseless = make_feature(51, caseless, without);
  }
};

/// What known words say of a place: 0 for none, 1 for one in another case, 2 for one as written.
struct KnownWords {
  int across = 0;
  int starting = 0;
  int ending = 0;
};

std::size_t next_space(std::span<const TextPiece> pieces, std::size_t at) {
  while (++at < pieces.size() && !pieces[at].follows_space) {
  }
  return at;
}

std::string_view text_between(const TextPiece& first, const TextPiece& last) {
  return {first.text.data(), last.text.data() + last.text.size()};
}

/// The pieces [first, last] that are an address on the web, or none.
std::pair<std::size_t, std::size_t> address_in(std::span<const TextPiece> pieces, std::size_t begin,
                                               std::size_t end) {
  while (begin < end && !is_alphanumeric(pieces[begin].first)) ++begin;
  while (end > begin && !is_alphanumeric(pieces[end - 1].first) && pieces[end - 1].first != '/')
    --end;
  if (end - begin < 5) return {};
  const std::string_view text = text_between(pieces[begin], pieces[end - 1]);
  const bool is_address = text.starts_with("www.") || text.find("://") < 8 ||
                          text.find('.', text.find('@')) != std::string_view::npos;
  return is_address ? std::pair(begin, end - 1) : std::pair<std::size_t, std::size_t>();
}

/// A hyphen at the end of a line stands alone, as BrokenWord expects.
bool breaks_line(std::span<const TextPiece> pieces, std::size_t at) {
  return (pieces[at].first == '-' || pieces[at].text == "¬") && at + 1 < pieces.size() &&
         pieces[at + 1].follows_space &&
         text_between(pieces[at], pieces[at + 1]).find_first_of("\n\v\x1f") !=
             std::string_view::npos;
}

}  // namespace

void WordEnds::describe(std::span<const TextPiece> pieces, std::size_t begin, std::size_t end,
                        const Dictionary& dictionary, const IsToken& is_token,
                        const Visit& visit) const {
  // Both by the piece's place after `begin`. `words` goes on with the piece after the space.
  thread_local std::vector<std::uint64_t> words;
  thread_local std::vector<KnownWords> known;
  words.clear();
  for (std::size_t at = begin; at <= end; ++at)
    words.push_back(at < pieces.size() ? spelling_of(pieces[at], false) : 0);
  known.assign(words.size(), {});
  for (std::size_t first = begin; first + 1 < end; ++first) {
    MarkedWord word;
    for (std::size_t last = first; last < std::min(end, first + kMostPieces); ++last) {
      word.add(spelling_of(pieces[last], true), words[last - begin]);
      const auto is_known = [&](Feature key) {
        const auto found = marked_words_.find(key);
        return found != marked_words_.end() && found->second > (is_token(first, last + 1) ? 1 : 0);
      };
      if (last == first || !is_known(word.caseless)) continue;
      const int level = is_known(word.cased) ? 2 : 1;
      const auto raise = [&](int& value) { value = std::max(value, level); };
      raise(known[first - begin].starting);
      raise(known[last + 1 - begin].ending);
      for (std::size_t at = first + 1; at <= last; ++at) raise(known[at - begin].across);
    }
  }

  const TextPiece capital{"", 'A', 'a', 1, true};  // The text ends as a sentence would.
  for (std::size_t at = begin + 1; at < end; ++at) {
    const TextPiece& left = pieces[at - 1];
    const TextPiece& right = pieces[at];
    const TextPiece& next = at + 1 < pieces.size() ? pieces[at + 1] : capital;
    const std::uint64_t* word = &words[at - begin];
    const Feature pair = make_feature(52, kind_of(left.last), kind_of(right.first));
    const Feature before = left.follows_space ? 0 : shape_of(pieces[at - 2]);
    const std::uint64_t word_before = left.follows_space ? 0 : word[-2];
    const Feature after = make_feature(53, next.first, next.follows_space);
    const Feature shapes = make_feature(54, shape_of(left), shape_of(right));
    const auto [across, starting, ending] = known[at - begin];
    const std::uint32_t length = std::min(left.length, 5U);
    // A word that also occurs without a full stop is seldom an abbreviation.
    const bool is_word = right.first == '.' && dictionary.count(simple_lower(left.text)) >
                                                   (is_token(at - 1, at) ? 1U : 0U);
    visit(at,
          std::array{
              pair,
              shapes,
              make_feature(55, pair, word[-1]),
              make_feature(56, pair, word[0]),
              make_feature(57, pair, word_before, word[-1]),
              make_feature(58, pair, word[0], word[1], next.follows_space),
              make_feature(59, pair, word[-1], after),
              make_feature(60, shapes, before),
              make_feature(61, shapes, after),
              make_feature(62, pair, before, after),
              make_feature(63, shapes, length, is_word),
              make_feature(64, pair, length, is_word, after),
              make_feature(65, pair, left.follows_space ? 0 : std::min(pieces[at - 2].length, 5U)),
              make_feature(66, across),
              make_feature(67, pair, across, is_word),
              make_feature(68, starting > 0, across > 0, ending > 0),
              make_feature(69, pair, starting > 0, across > 0, ending > 0),
          });
  }
}

WordEnds::WordEnds(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                   const Dictionary& dictionary, std::uint64_t seed) {
  std::vector<TextPiece> pieces;
  const auto count_word = [&](std::string_view spelling) {
    cut_into_pieces(spelling, pieces);
    if (pieces.size() < 2 || pieces.size() > kMostPieces) return;
    MarkedWord word;
    for (const TextPiece& piece : pieces)
      word.add(spelling_of(piece, true), spelling_of(piece, false));
    ++marked_words_[word.cased];
    ++marked_words_[word.caseless];
  };
  for (const AnnotatedWord& word : listed.words) count_word(word.form);
  for (const Contraction& word : listed.contractions) count_word(word.written);
  std::string text;
  std::vector<bool> starts_token;  // By byte.
  for (const TreebankSentence& sentence : sentences) {
    starts_token.resize(text.size() + sentence.text.size() + 1);
    for (const TreebankToken& token : sentence.tokens) {
      count_word(sentence.text_of(token));
      starts_token[text.size() + token.begin] = true;
    }
    text.append(sentence.text).append(" ");
  }

  cut_into_pieces(text, pieces);
  const auto starts = [&](std::size_t at) {
    return at == pieces.size() || starts_token[pieces[at].text.data() - text.data()];
  };
  const IsToken is_token = [&](std::size_t begin, std::size_t end) {
    std::size_t next = begin + 1;
    while (next < end && !starts(next)) ++next;
    return starts(begin) && next == end && starts(end);
  };
  ChoiceExamples examples;
  const Visit learn = [&](std::size_t at, std::span<const Feature> features) {
    examples.add_question(features, !starts(at));
  };
  for (std::size_t begin = 0, end = 0; begin < pieces.size(); begin = end) {
    end = next_space(pieces, begin);
    if (end - begin > 1 && address_in(pieces, begin, end).second == 0)
      describe(pieces, begin, end, dictionary, is_token, learn);
  }
  weights_ = examples.fit(seed);
}

void WordEnds::join(std::span<const TextPiece> pieces, const Dictionary& dictionary,
                    std::vector<TextPiece>& words) const {
  /// Marks that the treebank lacks score about 0, and so stand alone.
  constexpr float kLeastScore = 0.25F;
  const IsToken never = [](std::size_t /*begin*/, std::size_t /*end*/) { return false; };
  std::pair<std::size_t, std::size_t> address;
  const Visit decide = [&](std::size_t at, std::span<const Feature> features) {
    const bool joins = (at > address.first && at <= address.second) ||
                       (weights_.score(features) > kLeastScore && !breaks_line(pieces, at));
    if (!joins) return words.push_back(pieces[at]);
    TextPiece& word = words.back();
    word = {text_between(word, pieces[at]), word.first, pieces[at].last,
            word.length + pieces[at].length, word.follows_space};
  };
  words.clear();
  for (std::size_t begin = 0, end = 0; begin < pieces.size(); begin = end) {
    end = next_space(pieces, begin);
    words.push_back(pieces[begin]);
    if (end - begin == 1) continue;
    address = address_in(pieces, begin, end);
    describe(pieces, begin, end, dictionary, never, decide);
  }
}

void WordEnds::write(ContainerWriter& writer) const {
  std::vector<Feature> keys;
  for (const auto& [key, count] : marked_words_) keys.push_back(key);
  std::ranges::sort(keys);
  writer.add("tagger.marked_words", keys);
  weights_.write(writer, "tagger.end_weights");
}

WordEnds::WordEnds(const Container& container)
    : weights_(ChoiceWeights::read(container, "tagger.end_weights")) {
  for (const Feature key : container.read<Feature>("tagger.marked_words")) marked_words_[key] = 1;
}

}  // namespace pds
