// How a Machine holds its frame.
#pragma once

#include <new>
#include <utility>

#include "yielded.hpp"

namespace mn::detail {

template <class Frame>
class MachineStorage {
 public:
  explicit MachineStorage(Frame&& frame) : frame_(std::move(frame)) {}
  MachineStorage(MachineStorage&& other) : hasFrame_(other.hasFrame_) {
    if (!hasFrame_) return;
    if (other.frame_.state > kNotStarted) Throw<NotSupported>("a started Machine cannot be moved");
    ::new (&frame_) Frame(std::move(other.frame_));
    other.Dispose();
  }
  ~MachineStorage() {
    if (hasFrame_) Dispose();
  }

  bool HasFrame() const noexcept { return hasFrame_; }
  Frame& Get() noexcept { return frame_; }
  void Dispose() {
    detail::Abandon(frame_);
    hasFrame_ = false;
    frame_.~Frame();
  }

 private:
  union {
    Frame frame_;
  };
  bool hasFrame_ = true;
};

}  // namespace mn::detail
