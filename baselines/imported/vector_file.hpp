#pragma once

#include <filesystem>

#include "base/runtime.hpp"
#include "base/table.hpp"
#include "baselines/embeddings.hpp"

namespace pds {

/// Reads word2vec's text or binary form, or GloVe's (text with no header), plain or compressed;
/// "-" is standard input. A repeated key keeps its first vector, with a
/// warning. To score the result, see `cosine_similarities`: with no corpus, make a Vocabulary of
/// the words in question.
Embeddings read_vector_file(const std::filesystem::path& path, const Runtime& runtime);

enum class VectorFormat { kText, kBinary };

/// Writes word2vec's form, which gensim's `load_word2vec_format` reads. Text reads back to the
/// same floats. That format has no place for white space in a key, so it becomes '_'.
void write_vectors(const Embeddings& embeddings, VectorFormat format, const TextSink& sink);

}  // namespace pds
