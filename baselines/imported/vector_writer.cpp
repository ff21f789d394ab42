#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "baselines/imported/vector_file.hpp"

namespace pds {

void write_vectors(const Embeddings& embeddings, VectorFormat format, const TextSink& sink) {
  sink(fmt::format("{} {}\n", embeddings.size(), embeddings.dimensions()));
  std::string line;
  for (std::size_t row = 0; row < embeddings.size(); ++row) {
    line = embeddings.keys()[row];
    std::ranges::replace_if(
        line, [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }, '_');
    line += ' ';
    const auto vector = embeddings.vector(row);
    if (format == VectorFormat::kText) {
      fmt::format_to(std::back_inserter(line), "{}", fmt::join(vector, " "));
    } else {
      line.append(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
    }
    line += '\n';
    sink(line);
  }
}

}  // namespace pds
