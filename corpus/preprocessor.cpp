#include "corpus/preprocessor.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/spelling_table.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/languages/tagger/trained_language.hpp"
#include "corpus/languages/word_forms.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/keyed_text.hpp"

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

/// What input of this format is taken to hold until it has been read, or if that was not stored.
PassageKinds kinds_of(InputFormat format) {
  const bool tokens = format == InputFormat::kTokens;
  return {is_raw_text(format), tokens, !is_raw_text(format) && !tokens};
}

/// The first of `known` that is possible, or else the first.
const std::string& chosen_among(const std::vector<std::string>& known,
                                const std::vector<std::string>& possible) {
  const auto chosen = std::ranges::find_first_of(known, possible);
  return chosen == known.end() ? known.front() : *chosen;
}

std::string_view without_region(std::string_view code) {
  return code.substr(0, code.find('_'));
}

}  // namespace

struct Preprocessor::State {
  InputFormat format = InputFormat::kText;
  PassageKinds kinds;
  const Language* language = nullptr;
  bool tagging = true;
  /// False if `forms` lacks the choices between a word's possible lemmas.
  bool knows_choices = true;
  /// From a form to "rank token", the commonest first.
  KeyedText forms;
  SpellingTable spellings;
  /// The same as `language`, if a user's file holds that.
  const TrainedLanguage* own_language = nullptr;
  /// Holds a user's tagger that came without a language.
  std::optional<Container> tagger_container;
  std::mutex tagger_mutex;
  std::optional<Tagger> own_tagger;

  /// From a file with the sections of a user's tagger.
  void take_tagger(const Container& container) {
    if (TrainedLanguage::is_in(container)) {
      language = own_language = &TrainedLanguage::of(container);
    } else {
      tagger_container = container;
    }
  }

  std::string untagged(std::string_view form) const {
    return make_token(language->fold(form), Pos::kNone);
  }

  std::vector<std::string> recorded(std::string_view key) const {
    std::vector<std::string> tokens = forms.find(key);
    for (std::string& token : tokens) token.erase(0, token.find(' ') + 1);
    return tokens;
  }
  std::vector<std::string> tokens_of(std::string_view form) const {
    return recorded(untagged(form));
  }

  /// The token, unless the corpus gave this spelling with this tag another.
  std::string retagged(std::string_view form, const std::string& token) const {
    const Pos pos = split_token(token).pos;
    if (!is_nominal(pos)) return token;
    const std::vector<std::string> tokens = recorded(retagging_key(plain_spelling(form), pos));
    return tokens.empty() ? token : tokens.front();
  }

  /// Of a word's possible tokens, the one that the corpus chose.
  std::string chosen_token(std::string_view form, const std::vector<std::string>& possible) const {
    if (possible.size() == 1) return possible.front();
    const std::vector<std::string> known = tokens_of(form);
    const auto chosen = std::ranges::find_first_of(known, possible);
    return chosen == known.end() ? possible.front() : *chosen;
  }

  /// The token of a word with its tag, in a language whose corpus recorded all its forms. A new
  /// form takes a lemma that the corpus has, if it can.
  std::string token_in_corpus(const TaggedForm& word) const {
    const std::vector<std::string> possible = language->tokens(word.form, word.pos);
    const Pos pos = split_token(possible.front()).pos;
    const auto is_attested = [&](const std::string& token) {
      return std::ranges::count(tokens_of(split_token(token).lemma), token) > 0;
    };
    std::vector<std::string> known = tokens_of(word.form);
    std::erase_if(known, [&](const std::string& token) { return split_token(token).pos != pos; });
    const auto attested = std::ranges::find_if(possible, is_attested);
    const std::string& token = !known.empty()               ? chosen_among(known, possible)
                               : attested != possible.end() ? *attested
                                                            : possible.front();
    if (word.particle.empty()) return retagged(word.form, token);
    return untagged(word.particle) + token;
  }

  /// A known token of which `word` is an inflection, or else the word itself.
  std::string inflected_token(std::string_view word) const {
    for (int tag = 0; tag < kUniversalTags; ++tag) {
      for (const std::string& token : language->tokens(word, static_cast<Pos>(tag))) {
        if (std::ranges::count(tokens_of(split_token(token).lemma), token) > 0) return token;
      }
    }
    return to_nfc(word);
  }

  /// For input that was split already: the word itself if it is a token, else its commonest token.
  std::string likeliest_token(std::string_view word) const {
    const std::vector<std::string> tokens = tokens_of(word);
    if (tokens.empty()) return kinds.tokens && !kinds.raw ? inflected_token(word) : untagged(word);
    const auto own = kinds.tokens ? std::find(tokens.begin(), tokens.end(), word) : tokens.end();
    return own != tokens.end() ? *own : tokens.front();
  }
};

Preprocessor::Preprocessor(const CorpusSettings& settings) : state_(std::make_shared<State>()) {
  state_->format = settings.format;
  state_->kinds = kinds_of(settings.format);
  const bool is_built_in = settings.tagging && settings.tagger.empty();
  const Language& named = (is_built_in ? language_of : plain_language)(settings.language);
  state_->language = &named;
  state_->tagging = settings.tagging;
  if (!settings.tagger.empty()) state_->take_tagger(Container(settings.tagger, kTaggerFile));
  const std::string& trained = language().code();
  if (!settings.language.empty() && trained != "und" &&
      without_region(trained) != without_region(named.code())) {
    throw UsageError("{} was trained on '{}', and not on '{}'; leave out --language",
                     settings.tagger.string(), trained, named.code());
  }
  if (!settings.spellings.empty())
    state_->spellings = SpellingTable::load(settings.spellings, language());
}

const Language& Preprocessor::language() const {
  return *state_->language;
}

bool Preprocessor::tags_raw_text() const {
  return state_->tagging && (state_->language->has_tagger() || state_->tagger_container);
}

const Tagger& Preprocessor::tagger() const {
  State& state = *state_;
  if (!state.tagger_container) return language().tagger();
  const std::scoped_lock lock(state.tagger_mutex);
  if (!state.own_tagger) state.own_tagger = Tagger::read(*state.tagger_container);
  return *state.own_tagger;
}

const Language& Preprocessor::lemma_rules() const {
  if (!state_->tagger_container) return language();
  return plain_language(tagger().model().english ? "en" : "und");
}

std::vector<std::string_view> Preprocessor::words(std::string_view text) const {
  std::vector<std::string_view> found =
      state_->kinds.raw ? language().words(text) : split_words(text);
  spellings().join(found);
  return found;
}

const SpellingTable& Preprocessor::spellings() const {
  return state_->spellings;
}

std::string Preprocessor::respell(std::string_view word) const {
  return spellings().respell(
      word, [&](std::string_view form, Pos pos) { return lemma_rules().tokens(form, pos); });
}

bool Preprocessor::keeps_whole(const BrokenWord& word) const {
  return word.stays_whole(language()) || !state_->recorded(word.key(language())).empty();
}

std::vector<QueryToken> Preprocessor::analyze(std::string_view sentence) const {
  require_text(sentence);
  const State& state = *state_;
  const auto has_tag = [&](std::string_view word) {
    return state.kinds.tokens && split_token(word).pos != Pos::kNone;
  };
  std::vector<std::string_view> words;
  if (state.kinds.tokens) {
    // What is no token of the corpus may be a word with its punctuation.
    for (const std::string_view word : split_words(sentence)) {
      const bool is_token = has_tag(word) || !state.tokens_of(word).empty();
      for (const auto part : is_token ? std::vector{word} : language().words(word))
        words.push_back(part);
    }
  } else {
    words = language().words(sentence);
  }
  state.spellings.join(words);
  const bool tag = state.kinds.raw && tags_raw_text();
  if (!tag) {
    // Annotated text may have kept its contractions whole.
    const auto is_kept_whole = [&](std::string_view a, std::string_view b) {
      return a.data() == b.data() && !state.tokens_of(a).empty();
    };
    words.erase(std::unique(words.begin(), words.end(), is_kept_whole), words.end());
  }
  WordForms word_forms;
  std::vector<std::string> forms;
  for (const std::string_view word : word_forms.of(words, language()))
    forms.push_back(respell(to_nfc(word)));
  const std::vector<std::string_view> views(forms.begin(), forms.end());
  std::vector<Pos> tags = tag ? tagger().tag(views) : std::vector<Pos>();
  std::vector<std::string_view> particles(views.size());
  if (tag) {
    for (const auto [verb, particle] : language().separated_verbs(views, tags))
      particles[verb] = views[particle];
  }
  const auto token_at = [&](std::size_t index) {
    if (!tag) return state.likeliest_token(views[index]);
    if (has_tag(views[index])) return forms[index];
    const Language& lemmas = lemma_rules();
    if (lemmas.needs_corpus())
      return state.token_in_corpus({views[index], tags[index], particles[index]});
    const std::string form = language().fold(
        lemmas.needs_context(views[index]) ? lemmas.spell_out(views, tags, index) : views[index]);
    return state.retagged(form, state.chosen_token(form, lemmas.tokens(form, tags[index])));
  };
  std::vector<QueryToken> tokens;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::size_t begin = words[index].data() - sentence.data();
    tokens.push_back(
        {begin, begin + words[index].size(), state.spellings.standard_token(token_at(index))});
  }
  return tokens;
}

std::vector<std::string> Preprocessor::readings(std::string_view word) const {
  require_text(word);
  std::string typed = to_nfc(trim(word));
  if (typed.empty()) return {};
  const std::string_view bare = split_typed(typed).lemma;
  typed.replace(0, bare.size(), respell(bare));
  const State& state = *state_;
  const bool tagged_by_us = state.kinds.raw && tags_raw_text();
  const bool came_tagged = state.kinds.tokens || (state.kinds.annotated && state.tagging);
  // Such a corpus also kept old letters, and spelled the "İ" of "İzmir" as an "i" with a second
  // dot.
  const auto is_typed = [&](const char* letter) { return typed.find(letter) != std::string::npos; };
  const bool old_spelling =
      !state.knows_choices &&
      std::ranges::any_of(std::array{"İ", "ſ", "ꝛ", "\u0364", "ﬅ", "ﬆ"}, is_typed);
  if (!tagged_by_us && !came_tagged)
    return {old_spelling ? to_lower(typed) : state.untagged(typed)};
  const TaggedLemma asked = split_typed(typed);
  std::vector<std::string> tokens;
  const auto add = [&](std::string token) {
    if (!state.spellings.empty()) token = state.spellings.standard_token(token);
    const bool fits = asked.pos == Pos::kNone || split_token(token).pos == asked.pos;
    if (fits && std::find(tokens.begin(), tokens.end(), token) == tokens.end()) {
      tokens.push_back(std::move(token));
    }
  };
  const std::string folded = language().fold(asked.lemma);
  if (state.kinds.tokens) add(typed);
  for (int tag = 0; tag <= kUniversalTags; ++tag) add(make_token(folded, static_cast<Pos>(tag)));
  for (int tag = 0; tag < kUniversalTags && old_spelling; ++tag) {
    add(to_lower(asked.lemma).append("/").append(pos_name(static_cast<Pos>(tag))));
  }
  const std::vector<std::string> recorded = state.tokens_of(asked.lemma);
  for (const std::string& token : recorded) add(token);
  const Language& lemmas = lemma_rules();
  if (lemmas.needs_corpus()) {
    // Guesses are for the forms that the corpus lacks.
    const bool is_recorded = std::ranges::any_of(recorded, [&](const std::string& token) {
      return asked.pos == Pos::kNone || split_token(token).pos == asked.pos;
    });
    if (is_recorded && !state.kinds.tokens) return tokens;
    for (const Pos pos : {Pos::kNoun, Pos::kVerb, Pos::kAux, Pos::kAdj})
      add(state.token_in_corpus({asked.lemma, pos}));
    return tokens;
  }
  if ((!state.kinds.tokens && !tagged_by_us) || lemmas.is_fragment(folded)) return tokens;
  for (int tag = 0; tag < kUniversalTags; ++tag) {
    const std::vector<std::string> possible = lemmas.tokens(folded, static_cast<Pos>(tag));
    add(state.retagged(asked.lemma, state.chosen_token(asked.lemma, possible)));
    if (state.knows_choices && !state.kinds.tokens) continue;
    for (const std::string& token : possible) add(token);
  }
  return tokens;
}

void Preprocessor::learn(const PassageKinds& kinds, const Vocabulary& forms) {
  state_->kinds = kinds;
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
  if (state_->knows_choices) {
    const auto [raw, tokens, annotated] = state_->kinds;
    writer.add_value(
        "preprocessor.kinds",
        static_cast<std::uint8_t>((raw ? 1 : 0) | (tokens ? 2 : 0) | (annotated ? 4 : 0)));
    writer.add("preprocessor.language", language().code());
  }
  state_->forms.write(writer, "preprocessor.forms");
  if (!spellings().empty()) writer.add("preprocessor.spellings", spellings().text());
  if (state_->own_language != nullptr) {
    state_->own_language->write(writer);
  } else if (state_->tagger_container) {
    tagger().write(writer);
  } else if (language().needs_corpus()) {
    writer.add_value("preprocessor.trained", std::uint8_t{1});
  }
}

Preprocessor Preprocessor::read(const Container& container) {
  Preprocessor preprocessor(
      {.format = parse_input_format(container.read_text("preprocessor.format")),
       .tagging = container.read_value<std::uint8_t>("preprocessor.tagging") != 0});
  State& state = *preprocessor.state_;
  // The first release stored no kinds, language or choices. Thesauri copy these sections, so only
  // the sections themselves tell.
  state.knows_choices = container.has("preprocessor.kinds");
  if (state.knows_choices) {
    const auto kinds = container.read_value<std::uint8_t>("preprocessor.kinds");
    state.kinds = {(kinds & 1) != 0, (kinds & 2) != 0, (kinds & 4) != 0};
    // A corpus from before its language was built in has plain words, and so must its queries.
    const std::string_view code = container.read_text("preprocessor.language");
    state.language = &(container.has("preprocessor.trained") ? language_of : plain_language)(code);
  }
  state.forms = KeyedText::read(container, "preprocessor.forms");
  if (container.has("tagger.weights")) state.take_tagger(container);
  if (container.has("preprocessor.spellings"))
    state.spellings = {container.read_text("preprocessor.spellings"), *state.language};
  return preprocessor;
}

std::string retagging_key(std::string_view spelling, Pos tagged) {
  return std::string(spelling).append("/").append(pos_name(tagged));
}

WordId encode_token(const Vocabulary& vocabulary, std::string_view token) {
  if (const auto id = vocabulary.find(token)) return *id;
  return vocabulary.find(rare_class(split_token(token).pos)).value_or(kUnknownWord);
}

}  // namespace pds
