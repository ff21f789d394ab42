#pragma once

#include <vector>

#include "base/stages/stage.hpp"
#include "corpus/terms/finding.hpp"

namespace pds {

/// The finding of the terms in `plain`, the corpus of a stored `file`. It refers to all four
/// arguments, and keeps nothing if `cache` is null.
StagePointer<std::vector<Phrase>> terms_stage(const TermChoice& choice, const Corpus& plain,
                                              const Container& file, StageCache* cache);

}  // namespace pds
