#include "thesaurus/builder/build_plan.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "baselines/word2vec/passes.hpp"
#include "corpus/characters.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/stored_corpus.hpp"
#include "methods/pds_plus.hpp"
#include "similarity/background/background.hpp"
#include "thesaurus/builder/terms_stage.hpp"

namespace pds {

BuildPlan::BuildPlan(const BuildOptions& options) : type_(to_lower(options.method)) {
  if (std::ranges::count(method_types(), type_) == 0) {
    throw UsageError("{}", unknown_name("method", options.method, method_types()));
  }
  if (options.neighbors < 1 || options.neighbors > kMaxNeighbors) {
    throw UsageError("a thesaurus stores from 1 to {} neighbours of a word, not {}", kMaxNeighbors,
                     options.neighbors);
  }
  if (options.window) given_.push_back({"window", {std::to_string(*options.window)}, {}});
  if (!options.model.empty()) {
    if (!is_any_of(type_, {"pds-plus", "pds", "pretrained", "mean-vectors"})) {
      throw UsageError("the method {} has no use for --model; leave one of them out", type_);
    }
    if (type_ == "pds") given_.push_back({"model", {"pretrained"}, {}});
    given_.push_back({type_ == "pds-plus" ? "pretrained" : "name", {options.model}, {}});
  }
  if (!options.background.empty() && is_any_of(type_, {kPdsPlus, "background"})) {
    given_.push_back({"background", {options.background}, {}});
  } else if (!is_any_of(options.background, {"", "none", "auto"})) {
    throw UsageError(
        "the method {} has no use for a background; leave out --background or --method", type_);
  }
  for (const auto& assignment : options.set) given_.push_back(Setting::parse(assignment));
  if (was_given("embed"))
    throw UsageError(
        "embed is for experiments; leave it out, and export the thesaurus as word2vec");
  if (type_ == kPdsPlus && SettingsReader(given_).text("background", "auto") == "auto") {
    wants_built_in_ = true;
    std::erase_if(given_, [](const Setting& setting) { return setting.key == "background"; });
  }
  for (const auto& names : options.pos) {
    for (const auto name : split(names, ',')) {
      const Pos pos = parse_typed_pos(trim(name));
      if (std::ranges::count(tags_, pos) == 0) tags_.push_back(pos);
    }
  }
  terms_ = TermChoice(!options.terms.empty() ? options.terms
                      : type_ == "pds-plus"  ? "auto"
                                             : "none");
  const auto blend = method(kTokensToLearn).method;
  if (blend->needs_sources() && !options.corpus.keep_sources) {
    throw UsageError(
        "a pretrained model reads sentences as they were written; leave --no-sources out");
  }
  blend->check();
}

std::vector<TargetSet> BuildPlan::targets(const Corpus& corpus, Observer& observer) const {
  const Vocabulary& vocabulary = corpus.vocabulary();
  const std::vector usual = {Pos::kVerb, Pos::kNoun, Pos::kAdj, Pos::kAdv, Pos::kPropn, Pos::kNone};
  std::vector<TargetSet> sets;
  for (const Pos pos : tags_.empty() ? usual : tags_) {
    TargetSet set{pos, {}};
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      const bool is_wanted = tags_.empty() ? is_usual_entry(corpus, word)
                                           : vocabulary.is_word(word) && vocabulary.count(word) > 0;
      if (is_wanted && vocabulary.pos(word) == pos) set.words.push_back(word);
    }
    if (set.size() >= 2) {
      sets.push_back(std::move(set));
    } else if (!tags_.empty()) {
      observer.warning(fmt::format("{} is left out: it has fewer than two words", pos_name(pos)));
    }
  }
  if (!sets.empty()) return sets;
  throw Error(
      "the corpus is too small: no part of speech has two words to compare; use more text or a "
      "lower --min-count");
}

Corpus BuildPlan::complete(Corpus plain, const Container& file, StageCache* cache,
                           const Runtime& runtime) const {
  attach_written_text(plain, file);
  if (terms_.is_none()) return plain;
  return join_terms(plain, terms_stage(terms_, plain, file, cache)->take(runtime),
                    stored_min_count(file), runtime.threads);
}

bool BuildPlan::was_given(std::string_view key) const {
  return std::ranges::count(given_, key, &Setting::key) > 0;
}

ConfiguredMethod BuildPlan::method(std::uint64_t tokens) const {
  return configure(tokens, true);
}

ConfiguredMethod BuildPlan::method(const Corpus& corpus, std::uint64_t tokens) const {
  return configure(tokens, built_in_background(corpus.language(), corpus.vocabulary()) != nullptr);
}

ConfiguredMethod BuildPlan::configure(std::uint64_t tokens, bool has_built_in_background) const {
  SettingsReader reader({});
  if (wants_built_in_ && has_built_in_background) reader.offer("background", "auto");
  reader.offer("passes", std::to_string(passes_for(tokens)));
  for (const Setting& setting : given_) reader.give(setting);
  return make_method(type_, reader, tokens);
}

std::string background_name(const ConfiguredMethod& method, const Corpus& corpus) {
  const auto chosen =
      std::ranges::find(method.settings, "background", &SettingList::value_type::first);
  if (chosen == method.settings.end()) return "";
  if (chosen->second != "auto") return chosen->second;
  const BuiltInBackground* built_in = built_in_background(corpus.language(), corpus.vocabulary());
  return built_in == nullptr ? "" : std::string(built_in->name);
}

}  // namespace pds
