#include "corpus/setting_table.hpp"
#include "python/binding.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::python {
namespace {

namespace fs = std::filesystem;

/// Keywords with their values as text; one without a value keeps its default.
using Keywords = std::vector<std::pair<std::string, std::vector<std::string>>>;

std::vector<std::string> corpus_keywords() {
  std::vector<std::string> keywords;
  for (const CorpusSetting& setting : corpus_setting_table()) keywords.push_back(setting.keyword());
  return keywords;
}

CorpusSettings settings_of(const Keywords& keywords) {
  SettingsReader reader({});
  for (const auto& [keyword, values] : keywords) {
    if (!values.empty()) reader.give({keyword, values});
  }
  return read_corpus_settings(reader, SettingNames::kKeywords);
}

void build(const std::vector<fs::path>& inputs, const fs::path& output, const std::string& method,
           std::optional<int> window, const std::vector<std::string>& set,
           const std::vector<std::string>& pos, std::size_t neighbors, const Keywords& corpus,
           std::optional<int> threads, const std::optional<std::string>& memory) {
  build_thesaurus({inputs.begin(), inputs.end()}, output,
                  {settings_of(corpus), method, window, set, pos, neighbors},
                  make_runtime(threads, memory));
}

}  // namespace

void bind_build(nb::module_& module) {
  module.def("corpus_keywords", corpus_keywords);
  module.def("build", build, "inputs"_a, "output"_a, "method"_a, "window"_a.none(), "set"_a,
             "pos"_a, "neighbors"_a, "corpus"_a, "threads"_a.none(), "memory"_a.none(),
             WithoutGil());
}

}  // namespace pds::python
