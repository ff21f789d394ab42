#include "corpus/prepare/encoder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/english/clitics.hpp"
#include "corpus/english/lemmatizer.hpp"
#include "corpus/english/sentences.hpp"
#include "corpus/english/tokenizer.hpp"
#include "corpus/escape_codes.hpp"
#include "corpus/prepare/open_choices.hpp"
#include "corpus/spelling.hpp"
#include "corpus/string_map.hpp"
#include "corpus/tagger/tagger.hpp"

namespace pds {
namespace {

using Words = std::span<const std::string_view>;

/// What all formats share: sentence boundaries, sources and limits.
class SentenceEncoder : public Encoder {
 public:
  SentenceEncoder(const CorpusSettings& settings, SeenStrings& seen)
      : settings_(settings), seen_(seen) {}

  EncodedBatch encode(std::span<const Passage> passages) final {
    batch_ = {};
    for (const Passage& passage : passages) {
      passage_ = &passage;
      text_ = passage.text;
      if (is_raw_text(settings_.format) && has_escape_codes(text_))
        text_ = shown_ = without_escape_codes(text_);
      counted_ = text_.data();
      line_ = passage.line;
      batch_.sentences.push_back(0);
      encode_passage(passage);
    }
    batch_.sources.compress();
    return std::move(batch_);
  }

 protected:
  virtual void encode_passage(const Passage& passage) = 0;
  /// Appends an id for each of at most kMaxSentenceTokens words.
  virtual void encode_words(Words words) = 0;

  /// `words` are views of the passage's text, unless `text` gives the sentence as it was written.
  void add_sentence(Words words, std::string_view text = {}) {
    while (!words.empty()) {
      const Words part = words.first(std::min(words.size(), kMaxSentenceTokens));
      words = words.subspan(part.size());
      if (text.empty()) move_to(part.front().data());
      if (!words.empty() && batch_.overlong.empty()) {
        batch_.overlong = fmt::format("{}:{}", passage_->file, line_);
      }
      batch_.tokens.push_back(kSentenceStart);
      encode_words(part);
      batch_.tokens.push_back(kSentenceEnd);
      ++batch_.sentences.back();
      if (settings_.keep_sources) {
        batch_.sources.add(passage_->file, line_, text.empty() ? text_of(part) : text);
      }
    }
  }

  void check_length(std::string_view word) const {
    if (word.size() <= kMaxTokenBytes) return;
    throw error_at(passage_->file, line_,
                   fmt::format("the sentence that starts here has a word of {} bytes, over the "
                               "limit of {}; remove what is not text",
                               word.size(), kMaxTokenBytes));
  }

  const CorpusSettings& settings_;
  SeenStrings& seen_;
  EncodedBatch batch_;
  std::string_view text_;  ///< Of the passage, without escape codes if it is raw.
  std::vector<std::string_view> words_;

 private:
  void move_to(const char* place) {
    std::string_view passed(counted_, place);
    for (std::size_t end = 0; (end = passed.find('\n')) != std::string_view::npos; ++line_) {
      passed.remove_prefix(end + 1);
    }
    counted_ = place;
  }

  const Passage* passage_ = nullptr;
  std::string shown_;
  const char* counted_ = nullptr;  ///< The place in the passage's text that is on `line_`.
  std::uint64_t line_ = 0;
};

/// An encoder that remembers a Value for each word.
template <class Value>
class CachingEncoder : public SentenceEncoder {
 public:
  CachingEncoder(const CorpusSettings& settings, SeenStrings& seen, std::size_t cached_words)
      : SentenceEncoder(settings, seen), cache_(cached_words) {}

 protected:
  /// The value of each word, from `make(word)` if it is new. Valid until the next call.
  template <class Make>
  std::span<Value* const> look_up(Words words, const Make& make) {
    if (cache_.room() < words.size()) cache_.clear();
    hashes_.clear();
    for (const std::string_view word : words) hashes_.push_back(cache_.announce(word));
    for (const std::uint32_t hash : hashes_) cache_.prefetch_entry(hash);
    values_.clear();
    for (const std::string_view word : words) {
      values_.push_back(&cache_.find_or_add(word, hashes_[values_.size()], [&] {
        check_length(word);
        return make(word);
      }));
    }
    return values_;
  }

  void split_raw_text() {
    words_.clear();
    tokenize(text_, words_);
    for (Words rest = words_; !rest.empty();) {
      const std::size_t length = first_sentence_length(rest);
      add_sentence(rest.first(length));
      rest = rest.subspan(length);
    }
  }

 private:
  StringMap<std::string, Value> cache_;
  std::vector<std::uint32_t> hashes_;
  std::vector<Value*> values_;
};

struct TaggedWord {
  std::array<WordId, kUniversalTags> ids;  ///< By tag; 0 until the word has had that tag.
  bool is_clitic;                          ///< Its lemma depends on the words after it.
  Tagger::Profile profile;
};

/// Raw text, tagged and lemmatised.
class TaggingEncoder final : public CachingEncoder<TaggedWord> {
 public:
  TaggingEncoder(const CorpusSettings& settings, SeenStrings& seen, std::size_t cached_words,
                 const Tagger& tagger)
      : CachingEncoder(settings, seen, cached_words), tagger_(tagger) {}

 private:
  void encode_passage(const Passage& /*passage*/) override { split_raw_text(); }

  void encode_words(Words words) override {
    const auto known = look_up(words, [&](std::string_view word) {
      return TaggedWord{
          {}, tagger_.model().english && is_ambiguous_clitic(word), tagger_.profile(word)};
    });
    profiles_.clear();
    for (const TaggedWord* word : known) profiles_.push_back(&word->profile);
    tagger_.tag(profiles_, tags_);
    for (std::size_t index = 0; index < words.size(); ++index) {
      const std::string_view form =
          known[index]->is_clitic ? spell_out_clitic(words, tags_, index) : words[index];
      const Pos tag = tags_[index];
      WordId uncached = 0;
      WordId& id = form.data() == words[index].data()
                       ? known[index]->ids[static_cast<std::size_t>(tag)]
                       : uncached;
      if (id == 0) id = seen_.tokens.add(open_lemma(form, tagger_.possible_tokens(form, tag)));
      batch_.tokens.push_back(id);
    }
  }

  const Tagger& tagger_;
  std::vector<const Tagger::Profile*> profiles_;
  std::vector<Pos> tags_;
};

/// Raw text without tags, and `tokens` input.
class PlainEncoder final : public CachingEncoder<WordId> {
 public:
  using CachingEncoder::CachingEncoder;

 private:
  bool is_split() const { return settings_.format == InputFormat::kTokens; }

  void encode_passage(const Passage& passage) override {
    if (!is_split()) return split_raw_text();
    words_ = split_words(passage.text);
    for (auto begin = words_.begin(); begin != words_.end();) {
      const auto end = std::find_if(begin, words_.end(), [](std::string_view word) {
        return word == "<s>" || word == "</s>";
      });
      add_sentence({begin, end});
      begin = end == words_.end() ? end : end + 1;
    }
  }

  void encode_words(Words words) override {
    const auto make = [&](std::string_view word) {
      return is_split() ? seen_.tokens.add(word) : seen_.tokens.add(make_token(word, Pos::kNone));
    };
    for (const WordId* id : look_up(words, make)) batch_.tokens.push_back(*id);
  }
};

struct AnnotatedIds {
  WordId token;
  WordId form;
};

/// Input that comes with its tags and lemmas. A word's key is "form\tlemma\tTAG".
class AnnotatedEncoder final : public CachingEncoder<AnnotatedIds> {
 public:
  using CachingEncoder::CachingEncoder;

 private:
  void encode_passage(const Passage& passage) override {
    keys_.resize(passage.words.size());
    for (std::size_t index = 0; index < keys_.size(); ++index) {
      const auto& [form, lemma, pos] = passage.words[index];
      keys_[index].assign(form).append("\t").append(lemma).append("\t").append(pos_name(pos));
    }
    words_.assign(keys_.begin(), keys_.end());
    add_sentence(words_, passage.text);
  }

  void encode_words(Words words) override {
    for (const AnnotatedIds* ids : look_up(words, [&](std::string_view key) { return add(key); })) {
      batch_.tokens.push_back(ids->token);
      if (settings_.tagging) batch_.forms.push_back(ids->form);
    }
  }

  AnnotatedIds add(std::string_view key) {
    const std::vector<std::string_view> fields = split(key, '\t');
    const std::string form = make_token(fields[0], Pos::kNone);
    if (!settings_.tagging) return {seen_.tokens.add(form), 0};
    const std::string_view lemma = fields[fields[1].empty() ? 0 : 1];
    const Pos pos = parse_pos(fields[2]).value_or(Pos::kNone);
    const std::string token = make_token(lemma, merge_auxiliary(lemma, pos));
    return {seen_.tokens.add(token), seen_.forms.add(form + '\t' + token)};
  }

  std::vector<std::string> keys_;
};

}  // namespace

std::unique_ptr<Encoder> Encoder::make(const CorpusSettings& settings,
                                       const Preprocessor& preprocessor, SeenStrings& seen,
                                       std::size_t cached_words) {
  if (settings.format == InputFormat::kConllu || settings.format == InputFormat::kVertical) {
    return std::make_unique<AnnotatedEncoder>(settings, seen, cached_words);
  }
  if (is_raw_text(settings.format) && settings.tagging) {
    return std::make_unique<TaggingEncoder>(settings, seen, cached_words, preprocessor.tagger());
  }
  return std::make_unique<PlainEncoder>(settings, seen, cached_words);
}

}  // namespace pds
