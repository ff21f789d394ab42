#include "corpus/preprocessor.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/english/clitics.hpp"
#include "corpus/english/lemmatizer.hpp"
#include "corpus/english/tokenizer.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/keyed_text.hpp"
#include "corpus/tagger/tagger.hpp"

namespace pds {
namespace {

void require_text(std::string_view query) {
  if (!is_utf8(query)) throw UsageError("the query is not valid UTF-8");
}

/// Like `split_token`, for a tag in any letter case.
TaggedLemma split_typed(std::string_view word) {
  const std::size_t slash = word.rfind('/');
  if (slash == std::string_view::npos || slash == 0) return {word, Pos::kNone};
  const std::string typed = ascii_lower(word.substr(slash + 1));
  for (int tag = 0; tag < kUniversalTags; ++tag) {
    const auto pos = static_cast<Pos>(tag);
    if (typed == ascii_lower(pos_name(pos))) return {word.substr(0, slash), pos};
  }
  return {word, Pos::kNone};
}

}  // namespace

struct Preprocessor::State {
  InputFormat format = InputFormat::kText;
  bool tagging = true;
  /// From each form of input that was split already to "rank token", the commonest first.
  KeyedText forms;
  /// A user's own tagger is in one of these.
  std::filesystem::path tagger_file;
  std::optional<Container> tagger_container;
  std::mutex tagger_mutex;
  std::optional<Tagger> own_tagger;

  bool has_own_tagger() const { return !tagger_file.empty() || tagger_container; }

  std::vector<std::string> tokens_of(std::string_view form) const {
    std::vector<std::string> tokens = forms.find(make_token(form, Pos::kNone));
    for (std::string& token : tokens) token.erase(0, token.find(' ') + 1);
    return tokens;
  }

  /// Of a word's possible tokens, the one that the corpus chose.
  std::string chosen_token(std::string_view form, const std::vector<std::string>& possible) const {
    if (possible.size() == 1) return possible.front();
    const std::vector<std::string> known = tokens_of(form);
    const auto chosen = std::ranges::find_first_of(known, possible);
    return chosen == known.end() ? possible.front() : *chosen;
  }

  /// A known token of which `word` is an English inflection, or else the word itself.
  std::string inflected_token(std::string_view word) const {
    for (int tag = 0; tag < kUniversalTags; ++tag) {
      for (const std::string& token : english_tokens(word, static_cast<Pos>(tag))) {
        if (std::ranges::count(tokens_of(split_token(token).lemma), token) > 0) return token;
      }
    }
    return to_nfc(word);
  }

  /// For input that was split already: the word itself if it is a token, else its commonest token.
  std::string likeliest_token(std::string_view word) const {
    const bool literal = format == InputFormat::kTokens;
    const std::vector<std::string> tokens = tokens_of(word);
    if (tokens.empty()) return literal ? inflected_token(word) : make_token(word, Pos::kNone);
    const auto own = literal ? std::find(tokens.begin(), tokens.end(), word) : tokens.end();
    return own != tokens.end() ? *own : tokens.front();
  }
};

Preprocessor::Preprocessor(const CorpusSettings& settings) : state_(std::make_shared<State>()) {
  state_->format = settings.format;
  state_->tagging = settings.tagging || settings.format == InputFormat::kTokens;
  state_->tagger_file = settings.tagger;
}

const Tagger& Preprocessor::tagger() const {
  State& state = *state_;
  if (!state.has_own_tagger()) return Tagger::english();
  const std::scoped_lock lock(state.tagger_mutex);
  if (!state.own_tagger) {
    state.own_tagger = state.tagger_container ? Tagger::read(*state.tagger_container)
                                              : Tagger::load(state.tagger_file);
  }
  return *state.own_tagger;
}

std::vector<std::string_view> Preprocessor::words(std::string_view text) const {
  if (!is_raw_text(state_->format)) return split_words(text);
  std::vector<std::string_view> words;
  tokenize(text, words);
  return words;
}

std::vector<QueryToken> Preprocessor::analyze(std::string_view sentence) const {
  require_text(sentence);
  std::vector<std::string_view> words;
  if (state_->format == InputFormat::kTokens) {
    // What is no token of the corpus may be a word with its punctuation.
    for (const std::string_view word : split_words(sentence)) {
      if (split_token(word).pos != Pos::kNone || !state_->tokens_of(word).empty()) {
        words.push_back(word);
      } else {
        tokenize(word, words);
      }
    }
  } else {
    tokenize(sentence, words);
  }
  std::vector<std::string> forms;
  for (const std::string_view word : words) forms.push_back(to_nfc(word));
  const bool tag = state_->tagging && is_raw_text(state_->format);
  std::vector<Pos> tags;
  const std::vector<std::string_view> views(forms.begin(), forms.end());
  if (tag) tags = tagger().tag(views);
  const auto tagged_token = [&](std::size_t index) {
    const bool clitic = tagger().model().english && is_ambiguous_clitic(views[index]);
    const std::string_view form = clitic ? spell_out_clitic(views, tags, index) : views[index];
    return state_->chosen_token(form, tagger().possible_tokens(form, tags[index]));
  };
  std::vector<QueryToken> tokens;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::size_t begin = words[index].data() - sentence.data();
    tokens.push_back({begin, begin + words[index].size(),
                      tag ? tagged_token(index) : state_->likeliest_token(forms[index])});
  }
  return tokens;
}

std::vector<std::string> Preprocessor::readings(std::string_view word) const {
  require_text(word);
  const std::string typed = to_nfc(trim(word));
  if (typed.empty()) return {};
  if (!state_->tagging) return {make_token(typed, Pos::kNone)};
  const TaggedLemma asked = split_typed(typed);
  std::vector<std::string> tokens;
  const auto add = [&](std::string token) {
    const bool fits = asked.pos == Pos::kNone || split_token(token).pos == asked.pos;
    if (fits && std::find(tokens.begin(), tokens.end(), token) == tokens.end()) {
      tokens.push_back(std::move(token));
    }
  };
  const bool literal = state_->format == InputFormat::kTokens;
  if (literal) add(typed);
  for (int tag = 0; tag <= kUniversalTags; ++tag)
    add(make_token(asked.lemma, static_cast<Pos>(tag)));
  for (std::string& token : state_->tokens_of(asked.lemma)) add(std::move(token));
  const bool english = !state_->has_own_tagger() || tagger().model().english;
  if (english && (literal || is_raw_text(state_->format))) {
    for (int tag = 0; tag < kUniversalTags; ++tag) {
      add(state_->chosen_token(asked.lemma, english_tokens(asked.lemma, static_cast<Pos>(tag))));
    }
  }
  return tokens;
}

void Preprocessor::learn_forms(const Vocabulary& forms) {
  std::vector<KeyedText::Entry> entries;
  for (WordId id = kFirstWord; id < forms.size(); ++id) {
    const std::vector<std::string_view> pair = split(forms.token(id), '\t');
    const auto rank = static_cast<std::uint32_t>(~forms.count(id));
    entries.push_back({pair[0], fmt::format("{:08x} {}", rank, pair[1])});
  }
  state_->forms = KeyedText(entries, 1);
}

void Preprocessor::write(ContainerWriter& writer) const {
  writer.add("preprocessor.format", input_format_names()[static_cast<std::size_t>(state_->format)]);
  writer.add_value("preprocessor.tagging", static_cast<std::uint8_t>(state_->tagging));
  state_->forms.write(writer, "preprocessor.forms");
  if (state_->has_own_tagger()) tagger().write(writer);
}

Preprocessor Preprocessor::read(const Container& container) {
  Preprocessor preprocessor(
      {.format = parse_input_format(container.read_text("preprocessor.format")),
       .tagging = container.read_value<std::uint8_t>("preprocessor.tagging") != 0});
  preprocessor.state_->forms = KeyedText::read(container, "preprocessor.forms");
  if (container.has("tagger.weights")) preprocessor.state_->tagger_container = container;
  return preprocessor;
}

WordId encode_token(const Vocabulary& vocabulary, std::string_view token) {
  if (const auto id = vocabulary.find(token)) return *id;
  return vocabulary.find(rare_class(split_token(token).pos)).value_or(kUnknownWord);
}

}  // namespace pds
