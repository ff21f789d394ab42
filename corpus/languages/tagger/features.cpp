#include "corpus/languages/tagger/features.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/english/lemmatizer.hpp"
#include "corpus/languages/english/word_lists.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/languages/tagger/morphology/morphology.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// In lower case, with 0 for every digit.
std::string normalize(std::string_view form) {
  std::string word = to_lower(form);
  std::replace_if(word.begin(), word.end(), is_digit, '0');
  return word;
}

/// "Aa-0" for "Apollo-11": the kinds of its characters, without repeats.
std::string shape_of(std::string_view form) {
  thread_local Skeleton skeleton;
  skeleton.assign(form);
  std::string shape;
  for (const char c : skeleton.text) {
    const char kind = is_upper(c) ? 'A' : is_lower(c) ? 'a' : is_digit(c) ? '0' : c;
    if (shape.empty() || shape.back() != kind) shape += kind;
  }
  return shape;
}

/// What WordNet says of a word, for each of kOpenClasses.
struct WordNetView {
  std::array<int, kOpenClasses.size()> familiarity{};  ///< As a logarithm.
  unsigned forms = 0;      ///< Two bits a class: 1 for a base form, 2 for an inflected one.
  unsigned commonest = 0;  ///< From 1; 0 if WordNet lacks the word.
};

WordNetView look_up(std::string_view word) {
  WordNetView view;
  int most = 0;
  for (unsigned index = 0; index < kOpenClasses.size(); ++index) {
    const BaseForm base = base_form(word, kOpenClasses[index]);
    if (base.familiarity == 0) continue;
    view.familiarity[index] = std::bit_width(static_cast<unsigned>(base.familiarity));
    view.forms |= (base.lemma == word ? 1U : 2U) << (2 * index);
    if (base.familiarity > most) {
      most = base.familiarity;
      view.commonest = index + 1;
    }
  }
  return view;
}

std::uint64_t suffix(std::string_view word, std::size_t length) {
  return fingerprint(word.substr(word.size() - std::min(length, word.size())));
}

void describe_by_wordnet(std::string_view form, TagSet cased, TagSet caseless,
                         WordFeatures& features) {
  const std::string word = normalize(form);
  const std::string shape = shape_of(form);
  const WordNetView wordnet = look_up(word);
  const Feature wordnet_kind = make_feature(22, wordnet.forms, wordnet.commonest);
  const TagSet tags = cased != 0 ? cased : caseless;
  WordTraits& traits = features.traits;
  traits = {.word = make_feature(23, fingerprint(word)),
            .kind = tags != 0 ? tags : wordnet_kind,
            .ending = make_feature(24, suffix(word, 2)),
            .capitals = make_feature(25, fingerprint(std::string_view(shape).substr(0, 2)))};

  for (int place = 0; place < kWindow; ++place) {
    std::vector<Feature>& list = features.by_place[place];
    list.clear();
    const auto add = [&](auto... values) {
      list.push_back(make_feature(100 * (place + 1) + list.size(), values...));
    };
    add(traits.word);
    add(traits.kind);
    add(traits.capitals);
    if (std::abs(place - kReach) > 1) continue;
    add(traits.ending);
    add(suffix(word, 3));
    add(wordnet_kind);
    if (place != kReach) continue;
    add(fingerprint(shape));
    add(traits.word, traits.capitals);
    add(caseless, traits.capitals);
    add(cased, traits.capitals);
    add(wordnet_kind, traits.capitals);
    add(wordnet.forms, traits.ending);
    add(std::min<std::size_t>(word.size(), 8), traits.capitals, wordnet.forms == 0);
    for (const std::size_t length : {1, 4, 5}) add(suffix(word, length));
    for (const std::size_t length : {1, 2, 3, 4}) {
      add(fingerprint(std::string_view(word).substr(0, length)));
    }
    for (const int level : wordnet.familiarity) add(level, traits.capitals);
    for (std::size_t other = 1; other < kOpenClasses.size(); ++other) {
      add(wordnet.familiarity[0], wordnet.familiarity[other]);
    }
    add(wordnet.familiarity[1], wordnet.familiarity[2], traits.ending);
  }
}

void describe_by_morphology(std::string_view form, TagSet cased, TagSet caseless,
                            const Morphology& morphology, WordFeatures& features) {
  std::string word = morphology.dictionary().key(form);
  const Morphology::Fits fits = morphology.fits(word);
  std::ranges::replace_if(word, is_digit, '0');
  const std::string shape = shape_of(form);
  const auto last = [&](std::size_t letters) { return fingerprint(last_letters(word, letters)); };
  const Feature all_fits = make_feature(22, fits[0], fits[1], fits[2], fits[3] > 0, fits[4] > 0);
  const Feature rough_fits = make_feature(26, fits[0] > 1, fits[1] > 1, fits[2] > 1);
  const TagSet tags = cased != 0 ? cased : caseless;
  // A capital after one of these says as little as at the start of a sentence. Treebanks have too
  // little dialogue to learn that from.
  const bool opens = is_any_of(form, {"\"", "--", "-", ":", "!", "?", "...", "¿", "¡"});
  const std::string_view capitals = std::string_view(shape).substr(0, opens ? 0 : 2);
  WordTraits& traits = features.traits;
  traits = {.word = make_feature(23, fingerprint(word)),
            .kind = tags != 0 ? tags : make_feature(27, rough_fits, fingerprint(capitals)),
            .ending = make_feature(24, last(2)),
            .capitals = make_feature(25, fingerprint(capitals))};

  for (int place = 0; place < kWindow; ++place) {
    std::vector<Feature>& list = features.by_place[place];
    list.clear();
    const auto add = [&](auto... values) {
      list.push_back(make_feature(1000 * (place + 1) + list.size(), values...));
    };
    add(traits.word);
    add(traits.kind);
    add(traits.capitals);
    add(traits.ending);
    if (std::abs(place - kReach) > 1) continue;
    add(last(1));
    add(last(3));
    add(tags >> kUniversalTags, tags == 0);
    if (place != kReach) continue;
    add(fingerprint(shape));
    add(traits.word, traits.capitals);
    add(caseless, traits.capitals);
    add(cased, traits.capitals);
    add(caseless);
    add(all_fits, traits.capitals, tags == 0);
    add(rough_fits, traits.ending);
    add(rough_fits, tags);
    add(std::min<std::size_t>(letter_count(word), 10), traits.capitals, tags == 0);
    add(last(1), traits.capitals);
    add(traits.ending, traits.capitals);
    add(last(3), traits.capitals);
    for (const std::size_t length : {4, 5, 6}) add(last(length));
    for (const std::size_t length : {1, 2, 3, 4, 5}) add(fingerprint(first_letters(word, length)));
    add(fingerprint(first_letters(word, 2)), last(1));
    for (const std::uint8_t fit : fits) add(fit, traits.capitals, tags == 0);
  }
}

}  // namespace

Feature cased_key(std::string_view form) {
  return make_feature(20, fingerprint(form));
}
Feature caseless_key(std::string_view form) {
  return make_feature(21, fingerprint(normalize(form)));
}

void describe_word(std::string_view form, TagSet cased, TagSet caseless,
                   const Morphology* morphology, WordFeatures& features) {
  if (morphology == nullptr) return describe_by_wordnet(form, cased, caseless, features);
  describe_by_morphology(form, cased, caseless, *morphology, features);
}

}  // namespace pds
