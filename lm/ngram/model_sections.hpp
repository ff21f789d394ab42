#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "base/store/container.hpp"
#include "corpus/vocabulary.hpp"
#include "lm/estimation/kneser_ney_settings.hpp"

// The sections that both layouts of a model have. `layout` starts the names of the levels'.
namespace pds {

template <class Model>
void write_model_head(const Model& model, ContainerWriter& writer) {
  writer.add_value("lm.order", static_cast<std::uint32_t>(model.order()));
  model.vocabulary().write(writer, "lm.vocabulary");
}

template <class Model>
void write_levels(const Model& model, const std::string& layout, ContainerWriter& writer) {
  for (int length = 1; length <= model.order(); ++length)
    model.level(length).write(writer, layout + "." + std::to_string(length));
}

/// The vocabulary and the levels, each checked alone. The caller checks that they agree.
template <class Level>
std::pair<Vocabulary, std::vector<Level>> read_model_sections(const Container& container,
                                                              const std::string& layout,
                                                              int threads) {
  const auto order = container.read_value<std::uint32_t>("lm.order");
  container.require(order >= 1 && order <= kMaxOrder, "the model's order is out of range");
  Vocabulary vocabulary = Vocabulary::read(container, "lm.vocabulary");
  std::vector<std::optional<Level>> checked(order);
  parallel_for(order, threads, [&](std::size_t index, int) {
    const std::size_t length = order - index;  // The large levels first.
    checked[length - 1] = Level::read(container, layout + "." + std::to_string(length));
  });
  std::vector<Level> levels;
  levels.reserve(order);
  for (std::optional<Level>& nodes : checked) levels.push_back(std::move(*nodes));
  return {std::move(vocabulary), std::move(levels)};
}

}  // namespace pds
