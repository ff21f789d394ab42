#pragma once

#include <fmt/format.h>

#include "python/binding.hpp"
#include "thesaurus/thesaurus.hpp"

// What the bindings of a thesaurus's queries share.
namespace pds::python {

using Text = std::string_view;
using Tag = std::optional<std::string>;
using OneOrMore = std::variant<std::string, std::vector<std::string>>;

inline std::vector<std::string> as_list(const OneOrMore& given) {
  const auto* one = std::get_if<std::string>(&given);
  return one != nullptr ? std::vector{*one} : std::get<1>(given);
}

/// With what a worker process needs to open it again.
struct OpenThesaurus : Thesaurus {
  OpenThesaurus(const std::filesystem::path& folder, std::optional<int> given_threads)
      : Thesaurus(folder, make_runtime(given_threads)),
        path(std::filesystem::absolute(folder)),
        threads(given_threads) {}

  std::filesystem::path path;
  std::optional<int> threads;
};

/// A read-only record that prints as a dataclass does.
template <class Record>
nb::class_<Record> record(nb::module_& module, const char* name) {
  return nb::class_<Record>(module, name).def("__repr__", [name](nb::handle self) {
    std::string fields;
    for (const nb::handle field : self.type().attr("__dict__")) {
      const auto key = nb::cast<std::string>(field);
      if (key.starts_with('_')) continue;
      fields += fmt::format("{}{}={}", fields.empty() ? "" : ", ", key,
                            nb::repr(self.attr(field)).c_str());
    }
    return fmt::format("{}({})", name, fields);
  });
}

void bind_terminology(nb::module_& module, nb::class_<OpenThesaurus>& thesaurus);
void bind_uses(nb::module_& module, nb::class_<OpenThesaurus>& thesaurus);

}  // namespace pds::python
