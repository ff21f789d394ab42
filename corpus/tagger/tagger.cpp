#include "corpus/tagger/tagger.hpp"

#include <algorithm>

#include "corpus/english/embedded.hpp"
#include "corpus/english/lemmatizer.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

template <class T>
std::vector<T> read_vector(const Container& container, std::string_view name) {
  const auto values = container.read_compressed<T>(name);
  return {values.begin(), values.end()};
}

}  // namespace

Tagger::Tagger(TaggerModel model)
    : model_(std::move(model)), weights_(model_.features, model_.weights), outside_(profile("")) {}

const Tagger& Tagger::english() {
  static const Tagger tagger =
      read(Container("the built-in tagger", std::as_bytes(std::span(embedded_tagger()))));
  return tagger;
}

TaggerModel::Word Tagger::look_up(Feature key) const {
  const auto found = std::partition_point(model_.lexicon.begin(), model_.lexicon.end(),
                                          [&](const auto& word) { return word.key < key; });
  if (found != model_.lexicon.end() && found->key == key) return *found;
  return {key, 0, kUniversalTags};
}

Tagger::Profile Tagger::profile(std::string_view form) const {
  const std::string plain = plain_spelling(form);
  const TaggerModel::Word cased = look_up(cased_key(plain));
  thread_local WordFeatures features;
  describe_word(plain, cased.tags, look_up(caseless_key(plain)).tags, features);
  Profile profile{features.traits, static_cast<Pos>(cased.only_tag), {}};
  for (int place = 0; place < kWindow; ++place) {
    for (const Feature feature : features.by_place[place]) {
      profile.by_place[place] += weights_[feature];
    }
  }
  return profile;
}

void Tagger::tag(std::span<const Profile* const> sentence, std::vector<Pos>& tags) const {
  tags.clear();
  TagHistory history;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    Pos tag = sentence[index]->only_tag;
    if (tag == Pos::kNone) {
      TagScores scores{};
      std::array<WordTraits, kWindow> traits;
      for (int place = 0; place < kWindow; ++place) {
        const std::size_t at = index + place - kReach;  // Wraps round before the first word.
        const Profile& word = at < sentence.size() ? *sentence[at] : outside_;
        traits[place] = word.traits;
        scores += word.by_place[place];
      }
      for (const Feature feature : joint_features(&traits[kReach], history)) {
        scores += weights_[feature];
      }
      tag = scores.best();
    }
    tags.push_back(tag);
    history.push(tag);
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

std::string Tagger::token(std::string_view form, Pos pos) const {
  return model_.english ? english_token(form, pos) : make_token(form, pos);
}

void Tagger::write(ContainerWriter& writer) const {
  writer.add_value("tagger.english", static_cast<std::uint8_t>(model_.english));
  writer.add_compressed("tagger.lexicon", model_.lexicon);
  writer.add_compressed("tagger.features", model_.features);
  writer.add_compressed("tagger.weights", model_.weights);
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
  return Tagger(std::move(model));
}

void Tagger::save(const std::filesystem::path& path, Provenance provenance) const {
  ContainerWriter writer(path, kTaggerFile, std::move(provenance));
  write(writer);
  writer.commit();
}

Tagger Tagger::load(const std::filesystem::path& path) {
  return read(Container(path, kTaggerFile));
}

}  // namespace pds
