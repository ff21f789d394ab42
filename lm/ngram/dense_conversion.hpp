#pragma once

#include <optional>

#include "base/runtime.hpp"
#include "lm/ngram/dense_model.hpp"

// Between the two layouts of a model. Both throw at the start if the work does not fit in
// `runtime.memory`, and neither result depends on the threads.
namespace pds {

inline constexpr int kFewestValueBits = 2;
inline constexpr int kMostValueBits = 16;

/// Without `bits` it loses nothing. With them, the probabilities and the back-offs of each level
/// above the first are rounded to 2^bits values each. The model's levels are let go as they are
/// packed, so a caller that moves it in never holds both whole.
DenseModel pack_densely(LanguageModel model, std::optional<int> bits, const Runtime& runtime = {});

/// The same nodes with the same values.
LanguageModel unpack(const DenseModel& model, const Runtime& runtime = {});

}  // namespace pds
