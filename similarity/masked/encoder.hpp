#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "corpus/pos.hpp"

// A masked language model, cut before its last layer. There, the logit of a filler in a slot is the
// dot product of two vectors, plus a bias. Both can be stored, and need the model no more.
namespace pds {

struct MaskedModel {
  /// On the Hugging Face hub, or a folder.
  std::string name;
  std::string revision;
  /// Whether it computes, and its slots are stored, in 32-bit floats, and not in 8 bits.
  bool exact = false;
};

/// Text for the model to read in one pass, with the bytes [first, second) of each slot in it.
struct MarkedText {
  std::string text;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> slots;
};

/// One way to write a word.
struct WrittenForm {
  /// Counts the words from 0.
  std::uint32_t word;
  Pos pos;
  std::string text;
  /// About how often the corpus has it; 0 for a form that is only possible.
  double count;
};

/// A word's part of the model's last layer.
struct WordOutputs {
  /// The output vector and then the bias of each of its pieces; at least one.
  std::vector<float> rows;
  /// Whether the model mostly cuts it, so that the last of those is learned.
  bool is_cut = false;
};

/// The vectors by which a model tells a word's uses apart.
struct UseVectors {
  /// Those of the slots, one after another.
  std::vector<float> values;
  /// Whether they went through a map that was fitted to senses.
  bool are_mapped = false;
};

class Encoder {
 public:
  virtual ~Encoder() = default;

  virtual std::size_t dimensions() const = 0;
  /// The vector of each slot, one after another. Its word stays visible to the model. An empty
  /// slot, which is the only one of its text, gets a mask.
  virtual std::vector<float> encode(std::span<const MarkedText> texts, int threads) const = 0;
  /// The hidden state of each slot, through the model's map if there is one.
  virtual UseVectors encode_uses(std::span<const MarkedText> texts, int threads) const = 0;
  /// For each word. `means` are the words' mean slot vectors.
  virtual std::vector<WordOutputs> outputs(std::span<const WrittenForm> forms,
                                           std::span<const float> means) const = 0;
};

}  // namespace pds
