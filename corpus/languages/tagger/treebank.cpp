#include "corpus/languages/tagger/treebank.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/readers/registry.hpp"

namespace pds {
namespace {

/// A paragraph's tokens and sentences, by their byte ranges in its text.
struct Segmentation {
  using Ranges = std::set<std::tuple<std::size_t, std::size_t, Pos>>;
  Ranges tokens;
  Ranges tagged_tokens;
  Ranges sentences;

  void add_token(std::size_t begin, std::size_t size, Pos pos) {
    tokens.emplace(begin, size, Pos::kNone);
    tagged_tokens.emplace(begin, size, pos);
  }
};

void compare(const Segmentation::Ranges& ours, const Segmentation::Ranges& theirs,
             Agreement& agreement) {
  agreement.proposed += ours.size();
  agreement.expected += theirs.size();
  for (const auto& range : ours) agreement.right += theirs.count(range);
}

/// Adds a sentence to the paragraph's text. A word that the text does not spell out, as "dem" in
/// German "zum", gets an empty range and so counts as missed.
void append_sentence(const Passage& sentence, std::string& text, Segmentation& theirs) {
  constexpr std::size_t kFarthestWord = 16;
  std::size_t at = text.size();
  theirs.sentences.emplace(at, sentence.text.size(), Pos::kNone);
  text.append(sentence.text).append(" ");
  for (const AnnotatedWord& word : sentence.words) {
    const std::size_t gap =
        std::string_view(text).substr(at, kFarthestWord + word.form.size()).find(word.form);
    if (gap == std::string_view::npos) {
      theirs.add_token(theirs.tokens.size(), 0, word.pos);
    } else {
      theirs.add_token(at + gap, word.form.size(), word.pos);
      at += gap + word.form.size();
    }
  }
}

void score_paragraph(const Tagger& tagger, std::span<const Passage> sentences,
                     TreebankScores& scores) {
  std::string text;
  Segmentation theirs;
  for (const Passage& sentence : sentences) append_sentence(sentence, text, theirs);

  Segmentation ours;
  std::vector<std::string_view> tokens;
  std::vector<std::size_t> lengths;
  english().split(text, tokens, lengths);
  std::span<const std::string_view> rest = tokens;
  for (const std::size_t length : lengths) {
    const auto sentence = rest.first(length);
    rest = rest.subspan(sentence.size());
    ours.sentences.emplace(sentence[0].data() - text.data(), text_of(sentence).size(), Pos::kNone);
    const std::vector<Pos> tags = tagger.tag(sentence);
    for (std::size_t index = 0; index < sentence.size(); ++index) {
      ours.add_token(sentence[index].data() - text.data(), sentence[index].size(), tags[index]);
    }
  }
  compare(ours.tokens, theirs.tokens, scores.tokens);
  compare(ours.tagged_tokens, theirs.tagged_tokens, scores.tagged_tokens);
  compare(ours.sentences, theirs.sentences, scores.sentences);
}

void score_words(const Tagger& tagger, const Passage& sentence, TreebankScores& scores) {
  std::vector<std::string_view> forms;
  for (const AnnotatedWord& word : sentence.words) forms.emplace_back(word.form);
  const std::vector<Pos> tags = tagger.tag(forms);
  for (std::size_t index = 0; index < forms.size(); ++index) {
    const AnnotatedWord& word = sentence.words[index];
    scores.tags.count(tags[index] == word.pos);
    if ((word.pos == Pos::kNoun || word.pos == Pos::kVerb) && !word.lemma.empty()) {
      const std::string token = tagger.language().tokens(word.form, tags[index]).front();
      scores.lemmas.count(split_token(token).lemma == to_lower(word.lemma));
    }
  }
}

}  // namespace

std::vector<Passage> read_treebank(std::span<const std::filesystem::path> files,
                                   const std::string& encoding) {
  std::vector<Passage> sentences;
  const CorpusSettings settings{.encoding = encoding};
  Remarks remarks(silent_observer());  // They would be about fields, which do not matter here.
  for (const std::filesystem::path& file : files) {
    ByteSource bytes(file);
    InputFile input{bytes, settings, remarks};
    const auto reader = format_entry(InputFormat::kConllu).open(input);
    for (Passage sentence; reader->next(sentence); sentence = {}) {
      for (const AnnotatedWord& word : sentence.words) {
        if (word.pos != Pos::kNone) continue;
        throw error_at(sentence.file, sentence.line,
                       fmt::format("'{:.40}' in this sentence has no UPOS tag; a treebank needs "
                                   "one for every word",
                                   word.form));
      }
      sentences.push_back(std::move(sentence));
    }
  }
  if (sentences.empty()) throw Error("the treebank has no sentences");
  return sentences;
}

TreebankScores score_on_treebank(const Tagger& tagger, std::span<const Passage> sentences) {
  TreebankScores scores;
  for (const Passage& sentence : sentences) score_words(tagger, sentence, scores);
  for (auto begin = sentences.begin(); begin != sentences.end();) {
    const auto end = std::find_if(begin + 1, sentences.end(),
                                  [](const Passage& next) { return next.starts_paragraph; });
    score_paragraph(tagger, {begin, end}, scores);
    begin = end;
  }
  return scores;
}

}  // namespace pds
