#include "corpus/readers/input_walk.hpp"

#include <utility>

namespace pds {

InputWalk::InputWalk(const std::filesystem::path& path)
    : present_(std::make_unique<ByteSource>(path)), root_(present_.get()), name_(root_->name()) {
  watch(*present_);
}

InputWalk::~InputWalk() {
  present_.reset();
  while (!archives_.empty()) archives_.pop_back();
}

void InputWalk::watch(ByteSource& source) {
  source.watch([this](std::size_t size) {
    expanded_ += size;
    if (!expands_too_far(stored_, expanded_)) return;
    stored_ = root_->stored_bytes_read();
    if (!expands_too_far(stored_, expanded_)) return;
    throw Error(
        "{}: it expands beyond the limit of 1 GB and 1,000 times its size; if it is sound, unpack "
        "it first",
        root_->name());
  });
}

bool InputWalk::next() {
  if (!std::exchange(started_, true)) return true;
  while (!archives_.empty()) {
    present_.reset();
    if (archives_.back().archive->next(member_)) {
      name_ = archives_.back().bytes->name() + '/' + member_.path;
      return true;
    }
    present_ = std::move(archives_.back().bytes);
    archives_.pop_back();
  }
  return false;
}

void InputWalk::enter_archive() {
  if (archives_.size() == kMaxArchiveDepth) {
    throw Error("{}: archives are nested deeper than the limit of {}; unpack the outer ones", name_,
                kMaxArchiveDepth);
  }
  auto archive = std::make_unique<Archive>(bytes());
  archives_.push_back({std::move(present_), std::move(archive)});
}

ByteSource& InputWalk::bytes() {
  if (!present_) {
    Archive* archive = archives_.back().archive.get();
    present_ = std::make_unique<ByteSource>(name_, [archive] { return archive->read_some(); });
    watch(*present_);
  }
  return *present_;
}

}  // namespace pds
