#include "corpus/languages/tagger/treebank.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/readers/registry.hpp"

namespace pds {
namespace {

/// "stadsbestuur" for the lemma "stad_bestuur" of "stadsbesturen". Dutch and Finnish treebanks mark
/// the parts of compounds, and give each its own lemma.
std::string without_compound_marks(const AnnotatedWord& word) {
  const std::size_t mark = word.lemma.find_last_of("_#");
  if (mark == std::string::npos || mark == 0 || mark + 1 == word.lemma.size() ||
      word.form.find_first_of("_#.") != std::string::npos)
    return word.lemma;
  const std::string head = simple_lower(word.lemma.substr(mark + 1));
  const std::string form = simple_lower(word.form);
  const bool keeps_start = word.pos != Pos::kVerb && word.pos != Pos::kAux;
  for (std::size_t letters = letter_count(head); keeps_start && letters >= 2; --letters) {
    const std::size_t at = form.rfind(first_letters(head, letters));
    if (at != std::string::npos && at > 0 && at + 3 >= mark) return form.substr(0, at) + head;
  }
  std::string lemma = word.lemma;
  std::erase_if(lemma, [](char c) { return c == '_' || c == '#'; });
  return lemma;
}

void clean_lemmas(TreebankSentence& sentence) {
  for (AnnotatedWord& word : sentence.words) word.lemma = without_compound_marks(word);
  for (std::size_t at = 0; at < sentence.words.size(); ++at) {
    std::optional<std::size_t>& host = sentence.details[at].particle_of;
    if (host && *host >= sentence.words.size()) host.reset();
    if (!host) continue;
    AnnotatedWord& verb = sentence.words[*host];
    const std::string particle = simple_lower(sentence.words[at].form);
    if (verb.lemma.starts_with(particle) && verb.lemma != particle &&
        !simple_lower(verb.form).starts_with(particle))
      verb.lemma.erase(0, particle.size());
  }
}

/// Finds the tokens in the text. If it does not spell them, they become the text.
void place_tokens(TreebankSentence& sentence) {
  constexpr std::size_t kWidestGap = 16;
  std::string spelled;
  bool is_spelled = true;
  for (std::size_t word = 0, at = 0; word < sentence.words.size();) {
    const ConlluDetails& details = sentence.details[word];
    const std::size_t count =
        std::clamp<std::size_t>(details.parts, 1, sentence.words.size() - word);
    const std::string& written = count > 1 ? details.contraction : sentence.words[word].form;
    spelled.append(word == 0 ? "" : " ").append(written);
    const std::size_t gap =
        std::string_view(sentence.text).substr(at, kWidestGap + written.size()).find(written);
    is_spelled = is_spelled && gap != std::string_view::npos;
    if (is_spelled) {
      sentence.tokens.push_back({at + gap, at + gap + written.size(), word, count});
      at += gap + written.size();
    }
    word += count;
  }
  if (is_spelled) return;
  sentence.text = std::move(spelled);
  sentence.tokens.clear();
  place_tokens(sentence);
}

}  // namespace

std::vector<TreebankSentence> read_treebank(std::span<const std::filesystem::path> files,
                                            const std::string& encoding) {
  std::vector<TreebankSentence> sentences;
  const CorpusSettings settings{.encoding = encoding};
  Remarks remarks(silent_observer());  // They would be about fields, which do not matter here.
  for (const std::filesystem::path& file : files) {
    ByteSource bytes(file);
    InputFile input{bytes, settings, remarks};
    std::vector<ConlluDetails> details;
    const auto reader = open_conllu_with_details(input, details);
    for (Passage passage; reader->next(passage); passage = {}) {
      for (const AnnotatedWord& word : passage.words) {
        if (word.pos != Pos::kNone) continue;
        throw error_at(passage.file, passage.line,
                       fmt::format("'{:.40}' in this sentence has no UPOS tag; a treebank needs "
                                   "one for every word",
                                   word.form));
      }
      details.resize(passage.words.size());
      sentences.push_back(
          {std::move(passage.text), passage.starts_paragraph, std::move(passage.words), details});
      clean_lemmas(sentences.back());
      place_tokens(sentences.back());
    }
  }
  if (sentences.empty()) throw Error("the treebank has no sentences");
  return sentences;
}

ListedWords read_listed_words(std::span<const std::filesystem::path> files,
                              const std::string& encoding) {
  ListedWords listed;
  for (const std::filesystem::path& file : files) {
    LineReader lines(file, encoding);
    for (std::string_view line; lines.next(line);) {
      const std::vector<std::string_view> fields = split_words(line);
      if (fields.empty() || fields[0].starts_with('#')) continue;
      const std::string first(fields[0]);
      if (fields.size() >= 4 && fields[1] == "=") {
        listed.contractions.push_back({first, {fields.begin() + 2, fields.end()}});
        continue;
      }
      const auto pos = fields.size() < 2 ? std::nullopt : parse_pos(fields[1]);
      if (!pos) {
        throw lines.error(
            "this is neither a word nor a contraction; write a lemma, a Universal POS tag and any "
            "other forms, as in 'gehen VERB ging', or a word and its parts, as in 'aufs = auf "
            "das'");
      }
      listed.words.push_back({first, first, *pos});
      for (const std::string_view form : std::span(fields).subspan(2))
        listed.words.push_back({std::string(form), first, *pos});
    }
  }
  return listed;
}

}  // namespace pds
