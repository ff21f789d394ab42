#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "thesaurus/thesaurus.hpp"

// The module pds._core. pds/_core.pyi has its types, and docs/python.md is the manual.
namespace pds::python {

namespace nb = nanobind;
using namespace nb::literals;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Notes go to the logger "pds" and warnings to `warnings`; Ctrl-C cancels the work. All cores are
/// used unless `threads` is given.
Runtime make_runtime(std::optional<int> threads, const std::optional<std::string>& memory = {},
                     const std::optional<std::filesystem::path>& scratch = {});

/// A str of text that may hold a file's name, which need not be UTF-8.
nb::object decoded(std::string_view text);

/// A message for the command line, with Python's arguments in place of its flags.
nb::object in_python_terms(std::string_view message);

/// A last overload, which refuses what the others cannot take by showing the `usage`.
inline auto refuse_arguments(const char* usage) {
  return [usage](const nb::args& /*given*/, const nb::kwargs& /*named*/) {
    throw UsageError("an argument is missing, or of a wrong name or type; the call is {}", usage);
  };
}

void install_python_plug_ins();
void bind_build(nb::module_& module);
void bind_thesaurus(nb::module_& module);
void bind_language_model(nb::module_& module);
void bind_training(nb::module_& module);

}  // namespace pds::python
