#include "thesaurus/builder/terms_stage.hpp"

#include <filesystem>
#include <string>

#include "base/fingerprint.hpp"
#include "base/stages/code_version.hpp"
#include "base/store/byte_runs.hpp"
#include "corpus/store/corpus_file.hpp"

namespace pds {
namespace {

constexpr FileKind kPhrasesFile{"phrases", 1};

void save_phrases(const std::vector<Phrase>& phrases, const std::filesystem::path& path,
                  const Provenance& provenance) {
  std::string runs;
  std::vector<Pos> tags;
  std::vector<std::size_t> counts_alone;
  for (const auto& [key, label, pos, occurrences, alone] : phrases) {
    append_run(runs, key);
    append_run(runs, label);
    append_run(runs, occurrences);
    tags.push_back(pos);
    counts_alone.push_back(alone);
  }
  ContainerWriter writer(path, kPhrasesFile, provenance);
  writer.add("runs", runs);
  writer.add("tags", tags);
  writer.add("alone", counts_alone);
  writer.commit();
}

std::vector<Phrase> load_phrases(const std::filesystem::path& path, const Runtime& /*runtime*/) {
  const Container file(path, kPhrasesFile);
  std::string_view runs = file.read_text("runs");
  const auto tags = file.read<Pos>("tags");
  const auto alone = file.read<std::size_t>("alone");
  std::vector<Phrase> phrases;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    phrases.push_back(
        {take_run(runs), take_run(runs), tags[i], take_run<std::vector<Span>>(runs), alone[i]});
  }
  return phrases;
}

}  // namespace

StagePointer<std::vector<Phrase>> terms_stage(const TermChoice& choice, const Corpus& plain,
                                              const Container& file, StageCache* cache) {
  std::uint64_t inputs = file.fingerprint();
  for (const std::string& term : choice.list()) inputs = fingerprint(term, inputs);
  return make_stage<std::vector<Phrase>>(
      {.cache = cache,
       .key = {"terms", {"", inputs}, code_version({"thesaurus/builder/terms_stage.cpp"})}},
      {[&](const Runtime& runtime) {
         return choice.find(plain, stored_min_count(file), Preprocessor::read(file), runtime);
       },
       save_phrases, load_phrases});
}

}  // namespace pds
