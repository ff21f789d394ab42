#include "corpus/languages/tagger/scoring.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/languages/word_forms.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

using ByteRanges = std::set<std::pair<std::size_t, std::size_t>>;

struct PlacedWord {
  std::size_t begin;  ///< Of its written token, in the whole text.
  std::size_t end;
  bool is_part;  ///< Of a contraction.
  std::string form;
  Pos pos;
  std::string lemma;
  std::string particle;
};

/// What somebody made of the whole text.
struct Annotation {
  std::vector<PlacedWord> words;
  ByteRanges tokens;
  ByteRanges sentences;
  ByteRanges particles;  ///< The start of each, and that of its verb.

  /// Takes the words from `first` on as a sentence.
  void end_sentence(std::size_t first) {
    sentences.emplace(words[first].begin, words.back().end);
    for (const PlacedWord& word : std::span(words).subspan(first))
      tokens.emplace(word.begin, word.end);
  }
  void join(std::size_t verb, std::size_t particle) {
    words[verb].particle = words[particle].form;
    particles.emplace(words[particle].begin, words[verb].begin);
  }
};

Annotation annotation_of(std::span<const TreebankSentence> sentences, std::string_view text) {
  constexpr std::size_t kWidestGap = 64;
  Annotation found;
  std::size_t at = 0;
  for (const TreebankSentence& sentence : sentences) {
    const std::size_t first = found.words.size();
    for (const TreebankToken& token : sentence.tokens) {
      const std::string_view written = sentence.text_of(token);
      const std::size_t gap = text.substr(at, kWidestGap + written.size()).find(written);
      if (gap == std::string_view::npos) {
        throw Error(
            "the answers have '{:.40}' where the treebank has '{:.40}'; give answers for "
            "the treebank's own text",
            written, text.substr(at, kWidestGap));
      }
      at += gap + written.size();
      for (const auto& [form, lemma, pos] :
           std::span(sentence.words).subspan(token.first_word, token.word_count))
        found.words.push_back({at - written.size(), at, token.word_count > 1, form, pos, lemma});
    }
    for (std::size_t word = 0; word < sentence.details.size(); ++word) {
      if (const auto verb = sentence.details[word].particle_of)
        found.join(first + *verb, first + word);
    }
    found.end_sentence(first);
  }
  return found;
}

void add_lemmas(const Preprocessor& preprocessor, std::span<PlacedWord> words) {
  const Language& lemmas = preprocessor.lemma_rules();
  std::vector<TaggedForm> forms;
  for (const PlacedWord& word : words) forms.push_back({word.form, word.pos});
  const std::vector<std::string> tokens = lemmas.tokens_in_corpus(forms, {});
  for (std::size_t at = 0; at < words.size(); ++at) words[at].lemma = split_token(tokens[at]).lemma;
}

void annotate_paragraph(const Preprocessor& preprocessor, std::string_view paragraph,
                        const char* text_start, Annotation& ours) {
  const Language& language = preprocessor.language();
  std::vector<std::string_view> words;
  std::vector<std::size_t> lengths;
  language.split(paragraph, words, lengths);
  WordForms word_forms;
  std::span<const std::string_view> rest = words;
  for (const std::size_t length : lengths) {
    const auto forms = word_forms.of(rest.first(length), language);
    const std::vector<Pos> tags = preprocessor.tagger().tag(forms);
    const std::size_t first = ours.words.size();
    for (std::size_t at = 0; at < length; ++at) {
      const std::size_t begin = rest[at].data() - text_start;
      ours.words.push_back({begin, begin + rest[at].size(), forms[at].data() != rest[at].data(),
                            std::string(forms[at]), tags[at]});
    }
    for (const SeparatedVerb& verb : language.separated_verbs(forms, tags))
      ours.join(first + verb.verb, first + verb.particle);
    ours.end_sentence(first);
    rest = rest.subspan(length);
  }
}

/// Calls `match` with the pairs of a longest common subsequence of the forms.
template <class Match>
void match_by_form(std::span<const PlacedWord> ours, std::span<const PlacedWord> theirs,
                   const Match& match) {
  const auto is_same = [&](std::size_t i, std::size_t j) {
    return simple_lower(ours[i].form) == simple_lower(theirs[j].form);
  };
  std::vector most(ours.size() + 1, std::vector<int>(theirs.size() + 1));
  for (std::size_t i = ours.size(); i-- > 0;) {
    for (std::size_t j = theirs.size(); j-- > 0;)
      most[i][j] =
          is_same(i, j) ? 1 + most[i + 1][j + 1] : std::max(most[i + 1][j], most[i][j + 1]);
  }
  for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
    if (is_same(i, j)) {
      match(ours[i++], theirs[j++]);
    } else {
      ++(most[i][j] == most[i][j + 1] ? j : i);
    }
  }
}

/// Words match by their places. Where either side has a contraction, they match by their forms
/// within the stretch of text that it reaches.
template <class Match>
void match_words(std::span<const PlacedWord> ours, std::span<const PlacedWord> theirs,
                 const Match& match) {
  for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
    if (!ours[i].is_part && !theirs[j].is_part) {
      if (ours[i].begin == theirs[j].begin && ours[i].end == theirs[j].end) {
        match(ours[i++], theirs[j++]);
      } else {
        ++(theirs[j].begin <= ours[i].begin ? j : i);
      }
      continue;
    }
    std::size_t end = theirs[j].is_part ? theirs[j].end : ours[i].end;
    if (!ours[i].is_part && ours[i].begin < theirs[j].begin) {
      ++i;
    } else if (!theirs[j].is_part && theirs[j].begin < ours[i].begin) {
      ++j;
    }
    const auto is_within = [&](std::span<const PlacedWord> words, std::size_t at) {
      return at < words.size() &&
             (words[at].is_part ? words[at].begin < end : words[at].end <= end);
    };
    const std::size_t first_i = i;
    const std::size_t first_j = j;
    while (is_within(ours, i) || is_within(theirs, j)) {
      const bool is_theirs =
          j < theirs.size() && (i == ours.size() || theirs[j].begin <= ours[i].begin);
      const PlacedWord& word = is_theirs ? theirs[j++] : ours[i++];
      if (word.is_part) end = std::max(end, word.end);
    }
    match_by_form(ours.subspan(first_i, i - first_i), theirs.subspan(first_j, j - first_j), match);
  }
}

bool has_lemma_of(const PlacedWord& ours, const PlacedWord& theirs, const Language& language) {
  const auto plain = [&](const std::string& lemma) {
    return make_token(language.fold(lemma), Pos::kX);
  };
  return theirs.lemma.empty() || plain(ours.lemma) == plain(theirs.lemma) ||
         (!theirs.particle.empty() && plain(ours.lemma) == plain(theirs.particle + theirs.lemma));
}

Agreement agreement_of(const ByteRanges& ours, const ByteRanges& theirs) {
  Agreement agreement{0, ours.size(), theirs.size()};
  for (const auto& range : ours) agreement.right += theirs.count(range);
  return agreement;
}

TreebankScores compare(const Annotation& ours, const Annotation& theirs, const Language& language) {
  TreebankScores scores;
  scores.written_tokens = agreement_of(ours.tokens, theirs.tokens);
  scores.sentences = agreement_of(ours.sentences, theirs.sentences);
  if (!ours.particles.empty()) scores.particles = agreement_of(ours.particles, theirs.particles);
  scores.tokens = scores.tagged_tokens =
      scores.lemmatized_tokens = {0, ours.words.size(), theirs.words.size()};
  match_words(ours.words, theirs.words, [&](const PlacedWord& our, const PlacedWord& their) {
    ++scores.tokens.right;
    scores.tagged_tokens.right += our.pos == their.pos ? 1 : 0;
    scores.lemmatized_tokens.right += has_lemma_of(our, their, language) ? 1 : 0;
  });
  return scores;
}

/// Each paragraph ends with a line end.
std::string whole_text(std::span<const TreebankSentence> sentences) {
  std::string text;
  for (const TreebankSentence& sentence : sentences) {
    if (sentence.starts_paragraph && !text.empty()) text.back() = '\n';
    text.append(sentence.text).append(" ");
  }
  return text;
}

}  // namespace

TreebankScores score_on_treebank(const Preprocessor& preprocessor,
                                 std::span<const TreebankSentence> sentences) {
  const std::string text = whole_text(sentences);
  const Annotation theirs = annotation_of(sentences, text);
  Annotation ours;
  for (const std::string_view paragraph : split(text, '\n'))
    annotate_paragraph(preprocessor, paragraph, text.data(), ours);
  add_lemmas(preprocessor, ours.words);
  TreebankScores scores = compare(ours, theirs, preprocessor.language());

  std::vector<PlacedWord> retagged = theirs.words;
  auto next = retagged.begin();
  for (const TreebankSentence& sentence : sentences) {
    std::vector<std::string_view> forms;
    for (const AnnotatedWord& word : sentence.words) forms.emplace_back(word.form);
    for (const Pos tag : preprocessor.tagger().tag(forms)) (next++)->pos = tag;
  }
  add_lemmas(preprocessor, retagged);
  for (std::size_t at = 0; at < retagged.size(); ++at) {
    const PlacedWord& word = theirs.words[at];
    scores.tags.count(retagged[at].pos == word.pos);
    if ((word.pos == Pos::kNoun || word.pos == Pos::kVerb) && !word.lemma.empty())
      scores.lemmas.count(has_lemma_of(retagged[at], word, preprocessor.language()));
  }
  return scores;
}

TreebankScores score_answers(std::span<const TreebankSentence> answers,
                             std::span<const TreebankSentence> sentences,
                             const Language& language) {
  const std::string text = whole_text(sentences);
  return compare(annotation_of(answers, text), annotation_of(sentences, text), language);
}

}  // namespace pds
