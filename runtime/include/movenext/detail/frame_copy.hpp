// Traces and copies a frame through its Shape. It needs neither the heap nor the compiled library.
#pragma once

#include <cstddef>
#include <cstring>

#include "../copyable.hpp"
#include "anatomy.hpp"
#include "quiet.hpp"
#include "shape.hpp"

namespace mn::detail {

class FrameTracer final : public FieldVisitor {
 public:
  FrameTracer(const void* frame, Tracer& tracer) : frame_(frame), tracer_(tracer) {}

  void Function(const char* name, const char* /*file*/, std::initializer_list<int> /*lines*/) override {
    tracer_.at.function = name;
    tracer_.at.local = "";
    if (state == kRunning) tracer_.Refuse(Reason::IsRunning);
    if (state == kNativeState) tracer_.Refuse(Reason::IsNative);
  }

  void Visit(const Field& field) override {
    const Traits traits = field.shape->traits;
    if (!field.IsLiveIn(state) || (traits & (kTraced | kUncopyable)) == 0) return;
    const Tracer::Scope scope(tracer_);
    // A hand-written enumerator's parts go by the name of the local that holds it.
    if (field.name != nullptr) tracer_.at.local = field.name;
    tracer_.at.field = field.address;
    tracer_.at.fieldSize = field.shape->size;
    tracer_.at.fieldDestructs = (traits & kNotBytes) != 0;
    tracer_.at.edge = Tracer::Edge::Either;
    if (tracer_.copies && (traits & kUncopyable) != 0) tracer_.Refuse(Reason::TypeIsUncopyable);
    if (field.shape->trace != nullptr) field.shape->trace(field.address, tracer_);
  }

  void Borrow(const char* holder, Loan loan, const Field* source) override {
    if (tracer_.at.repeated) return;
    const Tracer::Scope scope(tracer_);
    tracer_.at.local = holder;
    if (source != nullptr) {
      tracer_.at.repeated = true;
      tracer_.at.rule = loan == Loan::HiddenAddress  ? Tracer::Rule::MustStay
                        : loan == Loan::HiddenBuffer ? Tracer::Rule::MustBeOutside
                                                     : Tracer::Rule::MustBeOpen;
      if (source->shape->trace != nullptr) source->shape->trace(source->address, tracer_);
    } else if (loan == Loan::HiddenAddress) {
      tracer_.Anchor(frame_);
    } else if (loan == Loan::HiddenBuffer) {
      tracer_.Refuse(Reason::CannotRepoint);
    } else if (tracer_.copies) {
      tracer_.Refuse(Reason::PointsIntoSealed);
    }
  }

 private:
  const void* frame_;
  Tracer& tracer_;
};

MN_DETAIL_NOINLINE inline void TraceFrame(const Shape& shape, const void* frame, Tracer& tracer) {
  const Tracer::Scope scope(tracer);
  FrameTracer visitor(frame, tracer);
  shape.list(frame, visitor);
}

/// Follows a frame that is moved or copied whole, and whose buffers, if it has any, stay where they are.
class Shifter final : public Tracer {
 public:
  /// With no `to` it only looks for obstacles.
  Shifter(const void* from, std::size_t size, void* to, bool isCopy)
      : from_(static_cast<const char*>(from)), size_(size), to_(static_cast<char*>(to)) {
    copies = isCopy;
  }

  void Address(const void* word) override {
    const char* const address = LoadAddress(word);
    if (!IsWithin(address, from_, size_) || at.rule == Rule::MustBeOpen) return;
    if (at.rule != Rule::Repoint) {
      Refuse(Reason::CannotRepoint);
    } else if (to_ != nullptr) {
      StoreAddress(word, to_ + (address - from_));
    }
  }

  void Anchor(const void* frame) override {
    if (IsWithin(frame, from_, size_)) Refuse(Reason::CannotRepoint);
  }

 private:
  const char* from_;
  std::size_t size_;
  char* to_;
};

inline namespace MN_DETAIL_EXCEPTION_MODE {

/// Throws for `obstacle`, if there is one. `verb` is what could not be done to the function.
inline void ThrowIfObstructed(const Obstacle& obstacle, const char* verb) {
  if (!obstacle) return;
  const char* const function = *obstacle.function != '\0' ? obstacle.function : "a generator";
  if (obstacle.reason == Reason::IsRunning) {
    Throw<InvalidOperation>("cannot ", verb, " ", function, " while it is running");
  }
  if (*obstacle.local == '\0') {
    const bool isAboutLocal = obstacle.reason != Reason::IsNative && *obstacle.function != '\0';
    Throw<NotCopyable>("cannot ", verb, " ", function, isAboutLocal ? ": a local " : ": it ",
                       TextOf(obstacle.reason));
  }
  Throw<NotCopyable>("cannot ", verb, " ", function, ": '", obstacle.local, "' ", TextOf(obstacle.reason));
}

class FieldCopier final : public FieldVisitor {
 public:
  FieldCopier(const Shape& shape, void* to, const void* from)
      : shape_(shape), to_(static_cast<char*>(to)), from_(static_cast<const char*>(from)) {}
  FieldCopier(const FieldCopier&) = delete;
  FieldCopier& operator=(const FieldCopier&) = delete;
  ~FieldCopier() {
    if (built_ == 0) return;
    undoing_ = true;
    shape_.list(from_, *this);
  }

  void Visit(const Field& field) override {
    if (field.shape->copy == nullptr || !field.IsLiveIn(state)) return;
    void* const target = to_ + (static_cast<const char*>(field.address) - from_);
    if (!undoing_) {
      field.shape->copy(target, field.address);
      ++built_;
    } else if (built_ > 0) {
      --built_;
      field.shape->destroy(target);
    }
  }

  void Keep() { built_ = 0; }

 private:
  const Shape& shape_;
  char* to_;
  const char* from_;
  std::size_t built_ = 0;
  bool undoing_ = false;
};

/// Copies a frame in which tracing has found no obstacle, and repoints nothing. If a copy constructor throws,
/// nothing is left at `to`.
MN_DETAIL_NOINLINE inline void CopyFrame(const Shape& shape, void* to, const void* from) {
  std::memcpy(to, from, shape.size);
  if ((shape.traits & kNotBytes) == 0) return;
  const Quiet quiet;
  FieldCopier copier(shape, to, from);
  shape.list(from, copier);
  copier.Keep();
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
