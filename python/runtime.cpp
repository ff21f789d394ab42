#include <chrono>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "python/binding.hpp"

namespace pds::python {
namespace {

class PythonObserver final : public Observer {
 public:
  /// Python runs signal handlers on its main thread alone, which takes part in all parallel work.
  void progress(std::string_view /*stage*/, std::uint64_t /*done*/,
                std::uint64_t /*total*/) override {
    thread_local std::chrono::steady_clock::time_point next_check;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_check) return;
    next_check = now + std::chrono::milliseconds(100);
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  void note(std::string_view message) override {
    const nb::gil_scoped_acquire gil;
    nb::module_::import_("logging").attr("getLogger")("pds").attr("info")("%s",
                                                                          in_python_terms(message));
  }
  void warning(std::string_view message) override {
    const nb::gil_scoped_acquire gil;
    nb::module_::import_("warnings").attr("warn")(in_python_terms(message));
  }
};

}  // namespace

nb::object decoded(std::string_view text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

nb::object in_python_terms(std::string_view message) {
  return nb::module_::import_("pds._messages").attr("in_python_terms")(decoded(message));
}

Runtime make_runtime(std::optional<int> threads, const std::optional<std::string>& memory,
                     const std::optional<std::filesystem::path>& scratch) {
  constexpr int kMaxThreads = 1024;
  static PythonObserver observer;
  if (threads && (*threads < 1 || *threads > kMaxThreads)) {
    throw UsageError("threads must be from 1 to {}, not {}", kMaxThreads, *threads);
  }
  return {threads.value_or(available_threads()), memory ? parse_bytes(*memory) : available_memory(),
          &observer, scratch.value_or("").string()};
}

}  // namespace pds::python
