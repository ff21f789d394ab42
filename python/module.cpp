#include "cli/commands.hpp"
#include "experiments/runner/runner.hpp"
#include "python/binding.hpp"
#include "report/report.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::python {
namespace {

namespace fs = std::filesystem;

void bind_errors(nb::module_& module) {
  // The translators are tried last first.
  const nb::exception<Error> error(module, "Error");
  const auto also = [&](PyObject* builtin) { return nb::make_tuple(error, nb::handle(builtin)); };
  const nb::exception<UsageError> usage(module, "UsageError", also(PyExc_ValueError));
  const nb::exception<UnknownWord> unknown(module, "UnknownWord", also(PyExc_KeyError));
  // KeyError's own would put the message in quotes.
  unknown.attr("__str__") = nb::handle(PyExc_Exception).attr("__str__");
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    const auto raise = [](const char* type, const Error& failure) {
      PyErr_SetObject(nb::module_::import_("pds._core").attr(type).ptr(),
                      in_python_terms(failure.what()).ptr());
    };
    try {
      std::rethrow_exception(thrown);
    } catch (const UnknownWord& failure) {
      raise("UnknownWord", failure);
    } catch (const UsageError& failure) {
      raise("UsageError", failure);
    } catch (const Error& failure) {
      raise("Error", failure);
    } catch (const fs::filesystem_error& failure) {
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(failure.code().value(), failure.what()).ptr());
    }
  });
}

/// The rows of results.json.
std::string run(const fs::path& file, const std::optional<fs::path>& out,
                const std::vector<std::string>& set, const std::vector<std::string>& only,
                bool cache, std::optional<int> threads, const std::optional<std::string>& memory,
                const std::optional<fs::path>& scratch) {
  const Runtime runtime = make_runtime(threads, memory, scratch);
  const RunOutcome outcome = run_experiment(file, {out.value_or(""), set, only, cache}, runtime);
  for (const auto& caveat : caveats_of(outcome.results)) runtime.observer->warning(caveat);
  std::string rows;
  print_results(outcome.results, TableFormat::kJson, [&](std::string_view text) { rows += text; });
  return rows;
}

int run_command_line(const std::vector<nb::bytes>& arguments) {
  std::vector<std::string> texts;
  for (const nb::bytes& argument : arguments) texts.emplace_back(argument.c_str());
  std::vector<char*> argv;
  for (std::string& text : texts) argv.push_back(text.data());
  const nb::gil_scoped_release released;
  return cli::run_pds(static_cast<int>(argv.size()), argv.data());
}

}  // namespace

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  module.attr("__version__") = PDS_VERSION;
  install_python_plug_ins();
  module.def("main", run_command_line, "arguments"_a);
  bind_errors(module);
  bind_build(module);
  bind_thesaurus(module);
  bind_language_model(module);
  bind_training(module);
  module.def("run", run, "file"_a, "out"_a.none(), "set"_a, "only"_a, "cache"_a, "threads"_a.none(),
             "memory"_a.none(), "scratch"_a.none(), WithoutGil());
}

}  // namespace pds::python
