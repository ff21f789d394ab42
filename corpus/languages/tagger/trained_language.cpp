#include "corpus/languages/tagger/trained_language.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "base/fingerprint.hpp"
#include "corpus/languages/cues/opposites.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/languages/tagger/learned_words.hpp"
#include "corpus/languages/tagger/morphology/corpus_lemmas.hpp"
#include "corpus/languages/tagger/morphology/false_verbs.hpp"
#include "corpus/languages/tagger/morphology/inflector.hpp"
#include "corpus/languages/tagger/separated_verbs.hpp"
#include "corpus/languages/tagger/splitting/contractions.hpp"
#include "corpus/languages/tagger/splitting/sentence_ends.hpp"
#include "corpus/languages/tagger/splitting/word_ends.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::string_view kLanguageSections[] = {
    "tagger.language",    "tagger.english",       "tagger.lexicon",
    "tagger.features",    "tagger.weights",       "tagger.dictionary",
    "tagger.words",       "tagger.lemma_weights", "tagger.marked_words",
    "tagger.end_weights", "tagger.contractions",  "tagger.contraction_weights"};

/// A value that the first thread to ask for it makes.
template <class T>
class MadeOnce {
 public:
  template <class Make>
  const T& get(const Make& make) {
    if (const T* made = made_.load(std::memory_order_acquire)) return *made;
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make());
    made_.store(&*value_, std::memory_order_release);
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<T> value_;
  std::atomic<const T*> made_ = nullptr;
};

/// Whether a hyphen and a line end come before or after the token, which is then part of a word.
bool is_broken_off(std::span<const TextPiece> tokens, std::size_t at) {
  const auto is_break = [&](std::size_t hyphen) {
    if (hyphen >= tokens.size() - 1 || tokens[hyphen].first != '-' || tokens[hyphen].follows_space)
      return false;
    const std::string_view gap(tokens[hyphen].text.data(), tokens[hyphen + 1].text.data());
    return gap.find('\n') != std::string_view::npos;
  };
  return is_break(at - 1) || is_break(at + 1);
}

}  // namespace

struct TrainedLanguage::Parts {
  struct Splitting {
    WordEnds word_ends;
    Contractions contractions;
  };

  explicit Parts(const Container& container) : file(container), words(container) {}

  const Tagger& tagger() {
    return made_tagger.get([&] { return Tagger::read(*file); });
  }
  const Morphology& morphology() { return *tagger().model().morphology; }
  const Dictionary& dictionary() { return morphology().dictionary(); }
  const Splitting& splitting() {
    return made_splitting.get([&] { return Splitting{WordEnds(*file), Contractions(*file)}; });
  }
  const AnalogyInflector& inflector() {
    return made_inflector.get([&] { return AnalogyInflector(dictionary()); });
  }

  std::optional<Container> file;
  LearnedWords words;
  FunctionWords function_words;
  MadeOnce<Tagger> made_tagger;
  MadeOnce<Splitting> made_splitting;
  MadeOnce<AnalogyInflector> made_inflector;
  MadeOnce<LemmaCounts> made_counts;
};

const TrainedLanguage& TrainedLanguage::of(const Container& container) {
  std::uint64_t contents = 0;
  for (const std::string_view name : kLanguageSections)
    contents = fingerprint(container.read_text(name), contents);
  static std::mutex mutex;
  static std::map<std::uint64_t, std::unique_ptr<TrainedLanguage>> known;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<TrainedLanguage>& language = known[contents];
  if (language) return *language;
  // A user's file may be replaced or removed, so all is read now, and the file let go.
  auto read = std::make_unique<TrainedLanguage>(container);
  read->parts_->tagger();
  read->parts_->splitting();
  read->parts_->file.reset();
  language = std::move(read);
  return *language;
}

TrainedLanguage::TrainedLanguage(const Container& file)
    : Language(std::string(file.read_text("tagger.language"))),
      parts_(std::make_unique<Parts>(file)) {
  parts_->function_words = parts_->words.complete(Language::function_words());
}

TrainedLanguage::~TrainedLanguage() = default;

void TrainedLanguage::split(std::string_view text, std::vector<std::string_view>& words,
                            std::vector<std::size_t>& lengths) const {
  const auto& [word_ends, contractions] = parts_->splitting();
  const Morphology& morphology = parts_->morphology();
  thread_local std::vector<TextPiece> pieces;
  thread_local std::vector<TextPiece> tokens;
  cut_into_pieces(text, pieces);
  word_ends.join(pieces, morphology.dictionary(), tokens);
  words.clear();
  lengths.clear();
  for (std::span<const TextPiece> rest = tokens; !rest.empty();) {
    const auto sentence = rest.first(first_sentence_length(rest));
    const std::size_t before = words.size();
    for (std::size_t at = 0; at < sentence.size(); ++at) {
      const std::size_t count = contractions.word_count(sentence, at, morphology);
      words.insert(words.end(), count > 1 && is_broken_off(sentence, at) ? 1 : count,
                   sentence[at].text);
    }
    lengths.push_back(words.size() - before);
    rest = rest.subspan(sentence.size());
  }
}

std::vector<std::string> TrainedLanguage::parts_of(std::string_view word, std::size_t count) const {
  return parts_->splitting().contractions.parts_of(word, count);
}

Antonymy TrainedLanguage::antonymy(std::string_view a, std::string_view b, Pos /*pos*/) const {
  return are_common_opposites(code(), a, b) ? Antonymy::kDirect : Antonymy::kNone;
}

std::string TrainedLanguage::fold(std::string_view word) const {
  return Dictionary::fold_in(*this, word);
}

const Tagger& TrainedLanguage::tagger() const {
  return parts_->tagger();
}

std::vector<std::string> TrainedLanguage::tokens(std::string_view form, Pos pos) const {
  constexpr float kLeastProbability = 0.02F;
  const std::string key = parts_->dictionary().key(form);
  std::vector<std::string> possible;
  const auto add = [&](const std::string& lemma) {
    possible.push_back(make_token(lemma, function_words().token_tag(lemma, pos)));
  };
  // Only a corpus can bear out an irregular guess.
  for (const auto& [lemma, probability, is_irregular] : parts_->morphology().lemmas(key, pos)) {
    if (!is_irregular && (possible.empty() || probability >= kLeastProbability)) add(lemma);
  }
  if (possible.empty()) add(key);
  return possible;
}

std::vector<std::string> TrainedLanguage::tokens_in_corpus(std::span<const TaggedForm> forms,
                                                           const Runtime& runtime) const {
  std::vector<std::string> chosen = lemmas_in_corpus(parts_->morphology(), forms, runtime);
  const auto mistagged = false_verbs(forms, chosen, parts_->dictionary());
  for (std::size_t at = 0; at < forms.size(); ++at) {
    if (!forms[at].particle.empty()) chosen[at].insert(0, fold(forms[at].particle));
    chosen[at] = make_token(chosen[at], function_words().token_tag(chosen[at], forms[at].pos));
  }
  for (const auto& [wrong, usual] : mistagged) chosen[wrong] = chosen[usual];
  return chosen;
}

std::vector<SeparatedVerb> TrainedLanguage::separated_verbs(std::span<const std::string_view> forms,
                                                            std::span<const Pos> tags) const {
  return find_separated_verbs(forms, tags, parts_->words.separable_particles(),
                              parts_->morphology());
}

std::vector<std::string> TrainedLanguage::forms_of(std::string_view lemma, Pos pos) const {
  return parts_->inflector().forms_of(parts_->dictionary().key(lemma), pos);
}

std::optional<std::string> TrainedLanguage::inflect_like(std::string_view lemma, Pos pos,
                                                         std::string_view model_lemma,
                                                         const WrittenSlot& model,
                                                         const AttestedForms& attested) const {
  if (lemma.find(' ') != std::string_view::npos) return std::nullopt;
  const Dictionary& dictionary = parts_->dictionary();
  const std::vector<std::string> written = attested ? attested() : std::vector<std::string>();
  std::vector<std::string> keys;
  for (const std::string& form : written) keys.push_back(dictionary.key(form));
  const std::optional<std::string> form = parts_->inflector().inflect_like(
      dictionary.key(lemma), pos, dictionary.key(model_lemma), dictionary.key(model.inside), keys);
  const auto found = std::ranges::find(keys, form);
  return found == keys.end() ? form : written[found - keys.begin()];
}

const LemmaCounts& TrainedLanguage::general_counts() const {
  return parts_->made_counts.get([&] {
    Vocabulary lemmas;
    for (const Dictionary::Entry& entry : parts_->dictionary().entries()) {
      if (entry.count > 0) lemmas.add(make_token(entry.lemma, entry.pos), entry.count);
    }
    return LemmaCounts(lemmas, static_cast<WordId>(lemmas.size()));
  });
}

const FunctionWords& TrainedLanguage::function_words() const {
  return parts_->function_words;
}

void TrainedLanguage::write(ContainerWriter& writer) const {
  tagger().write(writer);
  parts_->splitting().word_ends.write(writer);
  parts_->splitting().contractions.write(writer);
  parts_->words.write(writer);
}

}  // namespace pds
