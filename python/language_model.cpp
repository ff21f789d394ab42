// The classes LanguageModel and State, whose calls are those of the kenlm module.

#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/fingerprint.hpp"
#include "base/lazy.hpp"
#include "base/text.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/kernel/slot_query.hpp"
#include "lm/kernel/template_model.hpp"
#include "lm/ngram/text_state.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

/// A stored model or an ARPA file, opened for queries from any number of threads.
class ModelFile {
 public:
  ModelFile(const std::filesystem::path& path, std::optional<int> threads)
      : path_(std::filesystem::absolute(path)),
        threads_(threads),
        runtime_(make_runtime(threads)),
        is_stored_(Container::kind_of(path).has_value()),
        model_(is_stored_ ? std::make_shared<StoredModel>(path, runtime_.threads)
                          : std::make_shared<StoredModel>(read_arpa(path, runtime_))) {}

  const std::filesystem::path& path() const { return path_; }
  std::optional<int> threads() const { return threads_; }
  const std::shared_ptr<const StoredModel>& model() const { return model_; }

  /// Valid until this thread's next call.
  std::span<const WordId> tokens_of(std::string_view text, Boundaries boundaries) const {
    thread_local std::vector<WordId> tokens;
    tokens.clear();
    append_text(model_->vocabulary(), text, boundaries, tokens);
    UnknownShare share;
    share.count(tokens);
    if (!share.is_nearly_all() || has_warned_) return tokens;
    // Whatever shows the warning may score a text too.
    const std::vector<WordId> own = tokens;
    warn_once(share);
    return tokens = own;
  }

  std::vector<double> score_batch(std::span<const std::string_view> texts,
                                  Boundaries boundaries) const {
    UnknownShare share;
    std::vector<double> scores = log10_of_texts(*model_, texts, boundaries, runtime_, share);
    if (share.is_nearly_all()) warn_once(share);
    return scores;
  }

  /// By word id, the distribution of the slot in a context such as "the _ of". Warns of tokens that
  /// the model lacks.
  std::vector<double> fill(std::string_view context) const {
    const SlotQuery query(context, model_->vocabulary());
    for (const std::string& token : query.unknown())
      runtime_.observer->warning(unknown_token_message(token, model_->vocabulary()));
    const LanguageModel& plain = plain_.get([&] { return model_->kept_plain(runtime_); });
    const TemplateModel& templates = templates_.get([&] {
      return TemplateModel(plain, is_stored_
                                      ? stored_slot_index(plain, path_, runtime_)
                                      : SlotIndex(plain, SlotIndex::kForSingleContexts, runtime_));
    });
    std::vector<double> probabilities(model_->vocabulary().size());
    templates.fill(query.context(), probabilities);
    return probabilities;
  }

 private:
  void warn_once(const UnknownShare& share) const {
    if (!has_warned_.exchange(true))
      runtime_.observer->warning(share.warning(model_->vocabulary()));
  }

  std::filesystem::path path_;
  std::optional<int> threads_;
  Runtime runtime_;
  bool is_stored_;
  std::shared_ptr<const StoredModel> model_;
  Lazy<LanguageModel> plain_;
  Lazy<TemplateModel> templates_;
  mutable std::atomic<bool> has_warned_ = false;
};

/// A new one has an empty history, and belongs to no model yet.
struct ModelState {
  std::span<const WordId> words() const { return text ? text->words() : std::span<const WordId>(); }
  bool operator==(const ModelState& other) const {
    return std::ranges::equal(words(), other.words());
  }
  bool operator<(const ModelState& other) const {
    return std::ranges::lexicographical_compare(words(), other.words());
  }

  /// It keeps the model of `text` alive.
  std::shared_ptr<const StoredModel> model;
  std::optional<TextState> text;
};

struct FullScore {
  WordScore score;
  bool is_unknown;
};

/// Of a str or of bytes, which must outlive it.
std::string_view text_of(nb::handle given) {
  if (PyBytes_Check(given.ptr()))
    return {PyBytes_AS_STRING(given.ptr()),
            static_cast<std::size_t>(PyBytes_GET_SIZE(given.ptr()))};
  std::string_view text;
  if (nb::try_cast(given, text)) return text;
  throw UsageError("give a str of tokens between spaces, and not this {}",
                   nb::inst_name(given).c_str());
}

Boundaries boundaries_of(nb::handle bos, nb::handle eos) {
  return {static_cast<bool>(nb::bool_(bos)), static_cast<bool>(nb::bool_(eos))};
}

/// The log10 probability, and the number of tokens that it is of.
std::pair<double, std::size_t> score_text(const ModelFile& file, nb::handle sentence,
                                          Boundaries boundaries) {
  // To let go of the interpreter costs as much as a few words.
  constexpr std::size_t kManyTokens = 1000;
  const auto tokens = file.tokens_of(text_of(sentence), boundaries);
  std::optional<nb::gil_scoped_release> released;
  if (tokens.size() >= kManyTokens) released.emplace();
  return {log10_of_tokens(*file.model(), tokens),
          tokens.size() - std::ranges::count(tokens, kSentenceStart)};
}

nb::object full_scores(const ModelFile& file, nb::handle sentence, nb::handle bos, nb::handle eos) {
  const auto looked_up = file.tokens_of(text_of(sentence), boundaries_of(bos, eos));
  // Making a tuple may run any finaliser, and so another call.
  const std::vector tokens(looked_up.begin(), looked_up.end());
  std::vector<WordScore> found(tokens.size());
  score_each(*file.model(), tokens, found);
  nb::list scores;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == kSentenceStart) continue;
    scores.append(
        nb::make_tuple(found[i].log10_probability, found[i].length, tokens[i] == kUnknownWord));
  }
  return nb::iter(scores);
}

void start_state(const ModelFile& file, ModelState& state) {
  state = {file.model(), TextState(*file.model())};
}

WordScore score_from(const ModelFile& file, const ModelState& before, WordId word,
                     ModelState& after) {
  if (before.model != file.model() && !before.words().empty())
    throw UsageError("this state is of another model; start one with BeginSentenceWrite");
  if (before.model != file.model()) {
    start_state(file, after);
  } else {
    after = before;
  }
  return after.text.value().score(word);
}

WordId word_of(const ModelFile& file, nb::handle word) {
  return id_of_token(file.model()->vocabulary(), text_of(word));
}

nb::ndarray<nb::numpy, double, nb::ndim<1>> as_array(std::vector<double> given) {
  auto held = std::make_unique<std::vector<double>>(std::move(given));
  std::vector<double>& values = *held;
  const nb::capsule owner(held.release(), [](void* vector) noexcept {
    delete static_cast<std::vector<double>*>(vector);
  });
  return {values.data(), {values.size()}, owner};
}

template <class Work>
auto array_without_gil(const Work& work) {
  std::vector<double> values;
  {
    const nb::gil_scoped_release released;
    values = work();
  }
  return as_array(std::move(values));
}

auto score_batch(const ModelFile& file, nb::handle sentences, nb::handle bos, nb::handle eos) {
  if (nb::isinstance<nb::str>(sentences) || nb::isinstance<nb::bytes>(sentences) ||
      !nb::isinstance<nb::iterable>(sentences))
    throw UsageError("give a list of sentences, and not this {}", nb::inst_name(sentences).c_str());
  // Another thread may change the caller's list.
  const nb::tuple held(sentences);
  std::vector<std::string_view> texts;
  for (const nb::handle sentence : held) texts.push_back(text_of(sentence));
  const Boundaries boundaries = boundaries_of(bos, eos);
  return array_without_gil([&] { return file.score_batch(texts, boundaries); });
}

std::vector<std::string> vocabulary_of(const ModelFile& file) {
  const Vocabulary& vocabulary = file.model()->vocabulary();
  std::vector<std::string> tokens;
  for (WordId word = 0; word < vocabulary.size(); ++word) tokens.push_back(vocabulary.token(word));
  return tokens;
}

void bind_state(nb::module_& module) {
  nb::class_<ModelState>(module, "State", "What a model knows of the text so far.")
      .def(nb::init())
      .def("__eq__", &ModelState::operator==, nb::is_operator())
      .def("__lt__", &ModelState::operator<, nb::is_operator())
      .def(
          "__le__", [](const ModelState& a, const ModelState& b) { return !(b < a); },
          nb::is_operator())
      .def("__hash__",
           [](const ModelState& self) { return fingerprint(std::as_bytes(self.words())); })
      .def("__copy__", [](const ModelState& self) { return self; })
      .def("__deepcopy__", [](const ModelState& self, const nb::args& /*memo*/) { return self; });
}

void bind_scoring_from_states(nb::class_<ModelFile>& model) {
  model.def("NullContextWrite", start_state, "state"_a, "Empties the state's history.")
      .def(
          "BeginSentenceWrite",
          [](const ModelFile& self, ModelState& state) {
            score_from(self, {}, kSentenceStart, state);
          },
          "state"_a, "Makes <s> the state's history.")
      .def(
          "BaseScore",
          [](const ModelFile& self, const ModelState& before, nb::handle word, ModelState& after) {
            return score_from(self, before, word_of(self, word), after).log10_probability;
          },
          "in_state"_a, "word"_a, "out_state"_a,
          "log10 of the word's probability after in_state. It writes the next state to out_state.")
      .def(
          "BaseFullScore",
          [](const ModelFile& self, const ModelState& before, nb::handle word, ModelState& after) {
            const WordId id = word_of(self, word);
            const WordScore score = score_from(self, before, id, after);
            return FullScore{score, id == kUnknownWord};
          },
          "in_state"_a, "word"_a, "out_state"_a, "The same, as an item of full_scores.");
  for (const char* name : {"NullContextWrite", "BeginSentenceWrite"})
    model.def(name, refuse_arguments("one with a State"));
  for (const char* name : {"BaseScore", "BaseFullScore"})
    model.def(name, refuse_arguments("one with a State, a word and a State"));
}

}  // namespace

void bind_language_model(nb::module_& module) {
  bind_state(module);
  nb::class_<FullScore>(module, "FullScoreReturn")
      .def_prop_ro("log_prob", [](const FullScore& self) { return self.score.log10_probability; })
      .def_prop_ro("ngram_length", [](const FullScore& self) { return self.score.length; })
      .def_ro("oov", &FullScore::is_unknown);
  const auto bos = "bos"_a.none() = true;
  const auto eos = "eos"_a.none() = true;
  nb::class_<ModelFile> model(module, "LanguageModel",
                              "A model from `pds lm train`, or an ARPA file.");
  model
      .def(nb::init<const std::filesystem::path&, std::optional<int>>(), "path"_a, nb::kw_only(),
           "threads"_a = nb::none(), WithoutGil())
      .def("__init__", refuse_arguments("LanguageModel(path, *, threads=None)"))
      .def("__getstate__",
           [](const ModelFile& self) { return std::pair(self.path(), self.threads()); })
      .def(
          "__setstate__",
          [](ModelFile* self, const std::pair<std::filesystem::path, std::optional<int>>& state) {
            new (self) ModelFile(state.first, state.second);
          },
          WithoutGil())
      .def_prop_ro("path", [](const ModelFile& self) { return nb::bytes(self.path().c_str()); })
      .def_prop_ro("order", [](const ModelFile& self) { return self.model()->order(); })
      .def("vocabulary", vocabulary_of, "Every token, in the order of fill's result.")
      .def(
          "__contains__",
          [](const ModelFile& self, nb::handle token) {
            return word_of(self, token) != kUnknownWord || text_of(token) == "<unk>";
          },
          "token"_a)
      .def(
          "score",
          [](const ModelFile& self, nb::handle sentence, nb::handle start, nb::handle end) {
            return score_text(self, sentence, boundaries_of(start, end)).first;
          },
          "sentence"_a.none(), bos, eos,
          "log10 of the probability of tokens between spaces, after <s> and with </s>.")
      .def(
          "perplexity",
          [](const ModelFile& self, nb::handle sentence) {
            const auto [log10_probability, tokens] = score_text(self, sentence, {});
            return std::pow(10, -log10_probability / static_cast<double>(tokens));
          },
          "sentence"_a.none(), "Of the sentence's words and its </s>.")
      .def("full_scores", full_scores, "sentence"_a.none(), bos, eos,
           "For each token: its log10 probability, the length of its n-gram, and whether it is "
           "unknown.")
      .def("score_batch", score_batch, "sentences"_a.none(), bos, eos,
           "An array of each sentence's score. It uses all the model's threads.")
      .def(
          "fill",
          [](const ModelFile& self, nb::handle context) {
            const std::string text = to_nfc(text_of(context));
            return array_without_gil([&] { return self.fill(text); });
          },
          "context"_a.none(),
          "The probability of every token in the slot of a context such as 'the _ of'.");
  bind_scoring_from_states(model);
}

}  // namespace pds::python
