#include "corpus/prepare/word_encoders.hpp"

#include <array>

#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/languages/word_forms.hpp"
#include "corpus/prepare/open_choices.hpp"
#include "corpus/spelling.hpp"
#include "corpus/string_map.hpp"

namespace pds {
namespace {

/// Remembers a Value for each word, and starts afresh when its cache is full.
template <class Value>
class CachingEncoder : public WordEncoder {
 public:
  explicit CachingEncoder(const WordEncoding& encoding)
      : settings_(encoding.settings),
        language_(encoding.preprocessor.language()),
        seen_(encoding.seen),
        cache_(encoding.cached_words) {}

 protected:
  /// The value of each word, from `make(word)` if it is new. Valid until the next call. The cache
  /// is far larger than the processor's, so a whole sentence is fetched from memory at once.
  template <class Make>
  std::span<Value* const> look_up(std::span<const std::string_view> words, const Make& make) {
    if (cache_.room() < words.size()) cache_.clear();
    hashes_.clear();
    for (const std::string_view word : words) hashes_.push_back(cache_.announce(word));
    for (const std::uint32_t hash : hashes_) cache_.prefetch_entry(hash);
    values_.clear();
    for (const std::string_view word : words) {
      values_.push_back(
          &cache_.find_or_add(word, hashes_[values_.size()], [&] { return make(word); }));
    }
    return values_;
  }

  const CorpusSettings& settings_;
  const Language& language_;
  SeenStrings& seen_;

 private:
  StringMap<std::string, Value> cache_;
  std::vector<std::uint32_t> hashes_;
  std::vector<Value*> values_;
};

struct TaggedWord {
  std::array<WordId, kUniversalTags> ids;  ///< By tag; 0 until the word has had that tag.
  bool needs_context;
  Tagger::Profile profile;
};

class TaggingEncoder final : public CachingEncoder<TaggedWord> {
 public:
  explicit TaggingEncoder(const WordEncoding& encoding)
      : CachingEncoder(encoding),
        tagger_(encoding.preprocessor.tagger()),
        lemmas_(encoding.preprocessor.lemma_rules()) {}

  void encode(std::span<const std::string_view> written, EncodedBatch& batch) override {
    const std::span<const std::string_view> words = forms_.of(written, language_);
    const auto known = look_up(words, [&](std::string_view word) {
      const Tagger::Profile profile = tagger_.profile(word);
      return TaggedWord{{}, lemmas_.needs_context(word), profile};
    });
    profiles_.clear();
    for (const TaggedWord* word : known) profiles_.push_back(&word->profile);
    tagger_.tag(profiles_, tags_);
    for (std::size_t index = 0; index < words.size(); ++index) {
      const std::string_view form =
          known[index]->needs_context ? lemmas_.spell_out(words, tags_, index) : words[index];
      WordId uncached = 0;
      WordId& id = form.data() == words[index].data()
                       ? known[index]->ids[static_cast<std::size_t>(tags_[index])]
                       : uncached;
      if (id == 0) id = add(form, tags_[index]);
      batch.tokens.push_back(id);
    }
    for (const auto [verb, particle] : lemmas_.separated_verbs(words, tags_)) {
      std::span(batch.tokens).last(words.size())[verb] =
          seen_.tokens.add(open_form({words[verb], tags_[verb], words[particle]}));
    }
  }

 private:
  WordId add(std::string_view form, Pos tag) {
    if (lemmas_.needs_corpus()) return seen_.tokens.add(open_form({form, tag}));
    const bool merge_names = settings_.merge_names && &lemmas_ == &language_;
    return seen_.tokens.add(
        open_word(form, lemmas_.tokens(language_.fold(form), tag), merge_names));
  }

  const Tagger& tagger_;
  const Language& lemmas_;
  WordForms forms_;
  std::vector<const Tagger::Profile*> profiles_;
  std::vector<Pos> tags_;
};

/// Raw text without tags or, if `literal`, tokens.
class PlainEncoder final : public CachingEncoder<WordId> {
 public:
  PlainEncoder(const WordEncoding& encoding, bool literal)
      : CachingEncoder(encoding), literal_(literal) {}

  void encode(std::span<const std::string_view> words, EncodedBatch& batch) override {
    const auto make = [&](std::string_view word) {
      return literal_ ? seen_.tokens.add(word)
                      : seen_.tokens.add(make_token(language_.fold(word), Pos::kNone));
    };
    for (const WordId* id : look_up(words, make)) batch.tokens.push_back(*id);
  }

 private:
  bool literal_;
};

struct AnnotatedIds {
  WordId token;
  WordId form;
};

class AnnotatedEncoder final : public CachingEncoder<AnnotatedIds> {
 public:
  using CachingEncoder::CachingEncoder;

  void encode(std::span<const std::string_view> words, EncodedBatch& batch) override {
    for (const AnnotatedIds* ids : look_up(words, [&](std::string_view key) { return add(key); })) {
      batch.tokens.push_back(ids->token);
      if (settings_.tagging) batch.forms.push_back(ids->form);
    }
  }

 private:
  AnnotatedIds add(std::string_view key) {
    const std::vector<std::string_view> fields = split(key, '\t');
    const std::string form = make_token(language_.fold(fields[0]), Pos::kNone);
    if (!settings_.tagging) return {seen_.tokens.add(form), 0};
    const std::string_view lemma = fields[fields[1].empty() ? 0 : 1];
    const Pos pos = parse_pos(fields[2]).value_or(Pos::kNone);
    const std::string token =
        make_token(language_.fold(lemma), language_.function_words().token_tag(lemma, pos));
    return {seen_.tokens.add(token), seen_.forms.add(form + '\t' + token)};
  }
};

}  // namespace

std::unique_ptr<WordEncoder> make_raw_encoder(const WordEncoding& encoding) {
  if (encoding.preprocessor.tags_raw_text()) return std::make_unique<TaggingEncoder>(encoding);
  return std::make_unique<PlainEncoder>(encoding, /*literal=*/false);
}

std::unique_ptr<WordEncoder> make_token_encoder(const WordEncoding& encoding) {
  return std::make_unique<PlainEncoder>(encoding, /*literal=*/true);
}

std::unique_ptr<WordEncoder> make_annotated_encoder(const WordEncoding& encoding) {
  return std::make_unique<AnnotatedEncoder>(encoding);
}

}  // namespace pds
