#include "thesaurus/builder/build.hpp"
#include "corpus/setting_table.hpp"
#include "python/binding.hpp"
#include "thesaurus/corpus_info.hpp"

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

/// Gives the bytes that a Python function returns, until they are empty.
ByteStream stream_from(const nb::callable& read) {
  return [&read, piece = std::string()]() mutable {
    const nb::gil_scoped_acquire gil;
    const auto bytes = nb::cast<nb::bytes>(read());
    piece.assign(bytes.c_str(), bytes.size());
    return std::span<const char>(piece);
  };
}

void build(const std::vector<fs::path>& inputs, const std::optional<nb::callable>& json_lines,
           const fs::path& output, const std::string& method, std::optional<int> window,
           const std::vector<std::string>& set, const std::vector<std::string>& pos,
           std::size_t neighbors, const std::string& model, const std::string& terms,
           const std::string& background, const Keywords& corpus, std::optional<int> threads,
           const std::optional<std::string>& memory, const std::optional<fs::path>& scratch) {
  const nb::gil_scoped_release released;
  const BuildOptions options{settings_of(corpus), method, window, set,       pos,
                             neighbors,           model,  terms,  background};
  const Runtime runtime = make_runtime(threads, memory, scratch);
  if (json_lines) {
    build_thesaurus_of_records(stream_from(*json_lines), output, options, runtime);
  } else {
    build_thesaurus({inputs.begin(), inputs.end()}, output, options, runtime);
  }
}

nb::dict info_of(const fs::path& path, std::optional<int> threads) {
  CorpusInfo info;
  {
    const nb::gil_scoped_release released;
    info = corpus_info(path, make_runtime(threads));
  }
  nb::dict fields;
  for (const auto& [name, values] : info.fields) {
    nb::dict counts;
    for (const FieldValue& value : values) {
      counts[decoded(value.value)] = nb::make_tuple(value.documents, value.tokens);
    }
    fields[decoded(name)] = counts;
  }
  nb::dict result;
  result["documents"] = info.documents;
  result["sentences"] = info.sentences;
  result["tokens"] = info.tokens;
  result["fields"] = fields;
  return result;
}

}  // namespace

void bind_build(nb::module_& module) {
  module.def("corpus_keywords", corpus_keywords);
  module.def("build", build, "inputs"_a, "json_lines"_a.none(), "output"_a, "method"_a,
             "window"_a.none(), "set"_a, "pos"_a, "neighbors"_a, "model"_a, "terms"_a,
             "background"_a, "corpus"_a, "threads"_a.none(), "memory"_a.none(), "scratch"_a.none());
  module.def("corpus_info", info_of, "path"_a, "threads"_a.none());
}

}  // namespace pds::python
