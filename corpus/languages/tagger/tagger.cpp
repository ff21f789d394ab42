#include "corpus/languages/tagger/tagger.hpp"

#include <algorithm>

#include "corpus/languages/english/english.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/languages/tagger/morphology/morphology.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// Of one sentence.
struct Scratch {
  std::vector<const Tagger::Profile*> words;  ///< With kReach more at each end.
  std::vector<WordTraits> traits;             ///< Of `words`.
  std::vector<std::size_t> open;              ///< The words whose tag has to be chosen.
  std::vector<std::array<const TagScores*, kJointFeatures>> joint_rows;  ///< Of `open`.
};

template <class T>
std::vector<T> read_vector(const Container& container, std::string_view name) {
  const auto values = container.read_compressed<T>(name);
  return {values.begin(), values.end()};
}

}  // namespace

Tagger::Tagger(TaggerModel model)
    : model_(std::move(model)), weights_(model_.features, model_.weights), outside_(profile("")) {}

TaggerModel::Word Tagger::look_up(Feature key) const {
  const auto found = std::partition_point(model_.lexicon.begin(), model_.lexicon.end(),
                                          [&](const auto& word) { return word.key < key; });
  if (found != model_.lexicon.end() && found->key == key) return *found;
  return {key, 0, kUniversalTags};
}

Tagger::Profile Tagger::profile(std::string_view form) const {
  const std::string plain = plain_spelling(model_.english ? english().fold(form) : form);
  const TaggerModel::Word cased = look_up(cased_key(plain));
  thread_local WordFeatures features;
  describe_word(plain, cased.tags, look_up(caseless_key(plain)).tags, model_.morphology.get(),
                features);
  Profile profile{features.traits, static_cast<Pos>(cased.only_tag), {}};
  if (is_emoji(plain)) profile.only_tag = Pos::kSym;  // Treebanks have too few to learn from.
  if (model_.morphology && cased.tags == 0 && is_punctuation(plain)) profile.only_tag = Pos::kPunct;
  for (int place = 0; place < kWindow; ++place) {
    for (const Feature feature : features.by_place[place]) {
      profile.by_place[place] += weights_[feature];
    }
  }
  return profile;
}

void Tagger::tag(std::span<const Profile* const> sentence, std::vector<Pos>& tags) const {
  thread_local Scratch scratch;
  auto& [words, traits, open, joint_rows] = scratch;
  words.assign(sentence.size() + 2 * kReach, &outside_);
  std::copy(sentence.begin(), sentence.end(), &words[kReach]);
  traits.resize(words.size());
  for (std::size_t at = 0; at < words.size(); ++at) traits[at] = words[at]->traits;
  tags.resize(sentence.size());
  open.resize(sentence.size());
  std::size_t open_count = 0;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    tags[index] = sentence[index]->only_tag;
    open[open_count] = index;
    open_count += tags[index] == Pos::kNone ? 1 : 0;
  }

  // What does not depend on earlier tags is fetched from memory for the whole sentence at once.
  joint_rows.resize(open_count);
  for (std::size_t choice = 0; choice < open_count; ++choice) {
    const auto features = joint_features(&traits[open[choice] + kReach]);
#pragma GCC unroll 16
    for (std::size_t slot = 0; slot < features.size(); ++slot) {
      __builtin_prefetch(joint_rows[choice][slot] = &weights_[features[slot]]);
    }
  }

  TagHistory history;
  for (std::size_t choice = 0, pushed = 0; choice < open_count; ++choice) {
    const std::size_t index = open[choice];
    while (pushed < index) history.push(tags[pushed++]);
    TagScores scores;
#pragma GCC unroll 16
    for (const Feature feature : history_features(&traits[index + kReach], history)) {
      scores += weights_[feature];
    }
#pragma GCC unroll 16
    for (int place = 0; place < kWindow; ++place) scores += words[index + place]->by_place[place];
#pragma GCC unroll 16
    for (const TagScores* row : joint_rows[choice]) scores += *row;
    tags[index] = scores.best();
  }
}

std::vector<Pos> Tagger::tag(std::span<const std::string_view> forms) const {
  std::vector<Profile> profiles;
  profiles.reserve(forms.size());
  std::vector<const Profile*> sentence;
  for (const std::string_view form : forms)
    sentence.push_back(&profiles.emplace_back(profile(form)));
  std::vector<Pos> tags;
  tag(sentence, tags);
  return tags;
}

void Tagger::write(ContainerWriter& writer) const {
  writer.add_value("tagger.english", static_cast<std::uint8_t>(model_.english));
  writer.add_compressed("tagger.lexicon", model_.lexicon);
  writer.add_compressed("tagger.features", model_.features);
  writer.add_compressed("tagger.weights", model_.weights);
  if (model_.morphology) model_.morphology->write(writer);
}

Tagger Tagger::read(const Container& container) {
  TaggerModel model{read_vector<TaggerModel::Word>(container, "tagger.lexicon"),
                    read_vector<Feature>(container, "tagger.features"),
                    read_vector<std::int8_t>(container, "tagger.weights"),
                    container.read_value<std::uint8_t>("tagger.english") != 0};
  container.require(
      model.weights.size() == model.features.size() * kUniversalTags &&
          std::all_of(model.lexicon.begin(), model.lexicon.end(),
                      [](const auto& word) { return word.only_tag <= kUniversalTags; }),
      "the tagger's sections disagree");
  if (container.has("tagger.dictionary"))
    model.morphology = std::make_shared<Morphology>(Morphology::read(container));
  return Tagger(std::move(model));
}

}  // namespace pds
