#include "corpus/prepare/encoder.hpp"

#include <algorithm>
#include <deque>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/languages/spelling_table.hpp"
#include "corpus/prepare/alignment.hpp"
#include "corpus/prepare/bare_text.hpp"
#include "corpus/prepare/open_choices.hpp"
#include "corpus/prepare/word_encoders.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/written_tokens.hpp"

namespace pds {
namespace {

using Words = std::span<const std::string_view>;

class PassageEncoder final : public BatchEncoder {
 public:
  explicit PassageEncoder(const WordEncoding& encoding)
      : encoding_(encoding),
        language_(encoding.preprocessor.language()),
        spellings_(encoding.preprocessor.spellings()) {}

  EncodedBatch encode(std::span<const Passage> passages) override {
    batch_ = {};
    for (const Passage& passage : passages) {
      passage_ = &passage;
      text_ = passage.text;
      counted_ = 0;
      line_ = passage.line;
      batch_.sentences.push_back(0);
      if (passage.is_tokens) {
        encode_tokens();
      } else if (!passage.words.empty()) {
        encode_annotated();
      } else {
        encode_raw();
      }
    }
    batch_.citations.compress();
    return std::move(batch_);
  }

 private:
  void encode_tokens() {
    if (!tokens_) tokens_ = make_token_encoder(encoding_);
    words_ = split_words(text_);
    for (auto begin = words_.begin(); begin != words_.end();) {
      const auto end = std::find_if(begin, words_.end(), [](std::string_view word) {
        return word == "<s>" || word == "</s>";
      });
      add_sentence({begin, end}, [&](Words part) {
        batch_.kinds.tokens = true;
        tokens_->encode(part, batch_);
        keep_source(text_of(part), part);
      });
      begin = end == words_.end() ? end : end + 1;
    }
  }

  void encode_annotated() {
    if (!annotated_) annotated_ = make_annotated_encoder(encoding_);
    batch_.kinds.annotated = true;
    const std::vector<AnnotatedWord>& words = passage_->words;
    keys_.resize(words.size());
    rewritten_.clear();
    for (std::size_t index = 0; index < words.size(); ++index) {
      const auto& [form, lemma, pos] = words[index];
      keys_[index]
          .assign(spellings_.empty() ? form : encoding_.preprocessor.respell(form))
          .append("\t")
          .append(lemma)
          .append("\t")
          .append(pos_name(pos));
      if (text_.empty()) rewritten_.append(index == 0 ? "" : " ").append(form);
    }
    if (text_.empty()) text_ = rewritten_;
    words_.assign(keys_.begin(), keys_.end());
    const auto places = encoding_.settings.keep_sources ? align_words(text_, words)
                                                        : std::vector<std::string_view>();
    add_sentence(words_, [&](Words part) {
      annotated_->encode(part, batch_);
      if (places.empty()) return;
      const Words own = Words(places).subspan(part.data() - words_.data(), part.size());
      keep_source(part.size() == words.size() ? text_ : text_of(own), own);
    });
  }

  void encode_raw() {
    if (text_.find('\x1b') != std::string_view::npos)
      text_ = rewritten_ = without_escape_codes(text_);
    const std::string_view text = bare_.assign(text_);
    const auto holds = [&](char mark) { return text.find(mark) != std::string_view::npos; };
    const bool may_break = holds('\n') || holds(kPrintedLineEnd) || holds(kPossibleBreak) ||
                           text.find("- ") != std::string_view::npos;
    (passage_->is_foreign ? untagged_.language() : language_).split(text, words_, lengths_);
    Words rest = words_;
    for (const std::size_t length : lengths_) {
      add_sentence(with_spellings_whole(rest.first(length)), [&](Words part) {
        batch_.kinds.raw = true;
        if (may_break && encode_broken_words(part)) return;
        encode_words(part, batch_);
        keep_source(text_of(part), part);
      });
      rest = rest.subspan(length);
    }
  }

  /// The result lasts until the next call.
  Words with_spellings_whole(Words words) {
    if (spellings_.empty()) return words;
    whole_.assign(words.begin(), words.end());
    spellings_.join(whole_);
    return whole_;
  }

  /// Of raw text, as the table of spellings has them read.
  void encode_words(Words words, EncodedBatch& batch) {
    std::unique_ptr<WordEncoder>& encoder = passage_->is_foreign ? foreign_ : raw_;
    if (!encoder) {
      encoder = make_raw_encoder(passage_->is_foreign
                                     ? WordEncoding{encoding_.settings, untagged_, encoding_.seen,
                                                    BatchEncoder::kFewestCachedWords}
                                     : encoding_);
    }
    if (spellings_.empty()) return encoder->encode(words, batch);
    if (!respelt_) respelt_.emplace(encoding_.cached_words);
    if (respelt_->room() < words.size()) respelt_->clear();
    std::deque<std::string> changed;
    std::vector<std::string_view> standard(words.begin(), words.end());
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string& spelling =
          respelt_->find_or_add(words[i], [&] { return encoding_.preprocessor.respell(words[i]); });
      // The words of a contraction, and only they, are the same view.
      if (i > 0 && words[i].data() == words[i - 1].data()) {
        standard[i] = standard[i - 1];
      } else if (spelling != words[i]) {
        standard[i] = changed.emplace_back(spelling);
      }
    }
    encoder->encode(standard, batch);
  }

  /// A word of a contraction, whose view is that of its neighbour too, is no part of another.
  static std::optional<BrokenWord> broken_word_at(Words words, std::size_t at) {
    const auto word = BrokenWord::at_start_of(words.subspan(at));
    if (!word || !word->hyphen.empty() || word->is_surely_one()) return word;
    const bool shared = (at > 0 && words[at - 1].data() == word->left.data()) ||
                        (at + 2 < words.size() && words[at + 2].data() == word->right.data());
    return shared ? std::nullopt : word;
  }

  /// Encodes a sentence if it has a word that may be broken. Whether the parts join
  /// is known only at the end of the corpus, so the sentence is tagged both ways.
  bool encode_broken_words(Words words) {
    std::size_t first = 0;
    while (first < words.size() && !broken_word_at(words, first)) ++first;
    if (first == words.size()) return false;

    struct Choice {
      std::string key;
      Presumed presumed;
      std::size_t joined;  ///< Its index among the words with joins.
      std::size_t apart;   ///< And among the words without.
      std::size_t parts;
    };
    std::vector<Choice> choices;
    std::deque<std::string> spellings;
    std::vector<std::string_view> places;
    std::vector<std::string> forms;
    std::vector<std::string_view> joined;
    std::vector<std::string_view> apart;
    for (Words rest = words; !rest.empty();) {
      const auto word = broken_word_at(words, words.size() - rest.size());
      places.push_back(word ? word->whole() : rest.front());
      joined.push_back(word ? spellings.emplace_back(word->joined()) : rest.front());
      forms.push_back(word ? plain_spelling(joined.back()) : std::string(rest.front()));
      const std::size_t start = apart.size();
      if (!word || word->is_surely_one()) {
        apart.push_back(joined.back());
      } else {
        if (!word->is_within_line() && word->stays_whole(language_)) {
          apart.emplace_back(spellings.emplace_back(word->hyphenated()));
          forms.back() = apart.back();
        } else {
          apart.insert(apart.end(), rest.begin(),
                       rest.begin() + static_cast<std::ptrdiff_t>(word->word_count()));
        }
        choices.push_back({word->key(language_), word->presumed(), joined.size() - 1, start,
                           apart.size() - start});
      }
      rest = rest.subspan(word ? word->word_count() : 1);
    }

    EncodedBatch unjoined;
    encode_words(apart, unjoined);
    const std::size_t start = batch_.tokens.size();
    encode_words(joined, batch_);
    for (const Choice& choice : choices) {
      WordId& id = batch_.tokens[start + choice.joined];
      id = encoding_.seen.tokens.add(
          open_hyphen(choice.key, choice.presumed, id,
                      std::span(unjoined.tokens).subspan(choice.apart, choice.parts)));
    }
    keep_source(text_of(words), places, forms);
    return true;
  }

  /// Calls `encode` with the words, in several parts if they are over the limit, and puts each
  /// part between sentence boundaries.
  template <class Encode>
  void add_sentence(Words words, const Encode& encode) {
    while (!words.empty()) {
      const Words part = words.first(std::min(words.size(), kMaxSentenceTokens));
      words = words.subspan(part.size());
      const bool in_text = passage_->words.empty();
      if (in_text && !passage_->on_one_line) move_to(offset_of(part.front().data()));
      page_ = passage_->pages.empty() ? "" : pages_of(part);
      if (!in_text || text_of(part).size() > kMaxTokenBytes) check_lengths(part);
      if (!words.empty() && batch_.overlong.empty()) {
        batch_.overlong = fmt::format("{}:{}", passage_->file, line_);
      }
      batch_.tokens.push_back(kSentenceStart);
      encode(part);
      batch_.tokens.push_back(kSentenceEnd);
      ++batch_.sentences.back();
    }
  }

  /// For the words that were encoded last. The rest is as in WrittenTokenCoder::encode.
  void keep_source(std::string_view sentence, Words places,
                   std::span<const std::string> forms = {}) {
    if (!encoding_.settings.keep_sources) return;
    if (!written_) written_.emplace(encoding_.seen.written, encoding_.cached_words);
    written_->encode(sentence, places, forms, std::span(batch_.tokens).last(places.size()));
    batch_.citations.add(passage_->file, line_, page_);
  }

  void check_lengths(Words words) const {
    for (const std::string_view word : words) {
      if (word.size() <= kMaxTokenBytes) continue;
      throw error_at(passage_->file, line_,
                     fmt::format("the sentence that starts here has a word of {} bytes, over the "
                                 "limit of {}; remove what is not text",
                                 word.size(), kMaxTokenBytes));
    }
  }

  /// The place in `text_` of a word's byte.
  std::size_t offset_of(const char* place) const {
    return passage_->is_tokens ? place - text_.data() : bare_.written_offset(place);
  }

  /// "12", or "12-13" for a sentence that runs on to another page.
  std::string pages_of(Words sentence) const {
    const bool in_text = passage_->words.empty();
    const auto label_at = [&](std::size_t offset) {
      const auto next = std::ranges::upper_bound(passage_->pages, offset, {}, &PageStart::offset);
      return next == passage_->pages.begin() ? std::string() : next[-1].label;
    };
    const std::string from = label_at(in_text ? offset_of(sentence.front().data()) : 0);
    const std::string to = label_at(in_text ? offset_of(sentence.back().data()) : text_.size());
    return from.empty() ? to : to.empty() || to == from ? from : from + '-' + to;
  }

  void move_to(std::size_t place) {
    std::string_view passed = text_.substr(counted_, place - counted_);
    for (std::size_t end = 0; (end = passed.find('\n')) != std::string_view::npos; ++line_) {
      passed.remove_prefix(end + 1);
    }
    counted_ = place;
  }

  WordEncoding encoding_;
  const Language& language_;
  const SpellingTable& spellings_;
  const Preprocessor untagged_{{.tagging = false, .language = language_.code()}};
  // Each is made for the first passage of its kind, since its cache is large.
  std::unique_ptr<WordEncoder> raw_;
  std::unique_ptr<WordEncoder> foreign_;
  std::optional<StringMap<std::string, std::string>> respelt_;
  std::unique_ptr<WordEncoder> tokens_;
  std::unique_ptr<WordEncoder> annotated_;
  std::optional<WrittenTokenCoder> written_;

  EncodedBatch batch_;
  const Passage* passage_ = nullptr;
  std::string_view text_;  ///< The passage's own, or `rewritten_`.
  std::string rewritten_;
  BareText bare_;
  std::string page_;
  std::size_t counted_ = 0;  ///< The place in `text_` that is on `line_`.
  std::uint64_t line_ = 0;

  std::vector<std::string_view> words_;
  std::vector<std::string_view> whole_;
  std::vector<std::size_t> lengths_;
  std::vector<std::string> keys_;
};

}  // namespace

std::unique_ptr<BatchEncoder> BatchEncoder::make(const CorpusSettings& settings,
                                                 const Preprocessor& preprocessor,
                                                 SeenStrings& seen, std::size_t cached_words) {
  return std::make_unique<PassageEncoder>(WordEncoding{settings, preprocessor, seen, cached_words});
}

}  // namespace pds
