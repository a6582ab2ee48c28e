// Copies and moves a frame by its shape. It repoints nothing, and tracing must have found no obstacle.
#pragma once

#include "../../copyable.hpp"
#include "../guarded.hpp"
#include "quiet.hpp"
#include "tracing.hpp"

namespace mn::detail {

/// Runs the user's code for the walker, which may be in a library that can neither throw nor catch.
class Attempts {
 public:
  /// False if `action` threw.
  template <class Action>
  bool Run(Action action) noexcept {
    return try_(*this, [](void* each) { (*static_cast<Action*>(each))(); }, &action);
  }

  Obstacle obstacle;  ///< Why the copy was refused, if it was.

 protected:
  // Not a virtual function, which a compiler would guess at and compile into the library.
  using Try = bool (*)(Attempts& self, void (*action)(void*), void* argument) noexcept;

  explicit Attempts(Try attempt) : try_(attempt) {}
  ~Attempts() = default;

 private:
  Try try_;
};

/// The pool, for frames that hold other frames.
struct BlockSource {
  void* (*allocate)(std::size_t size, std::size_t alignment);
  void (*free)(void* block, std::size_t size, std::size_t alignment) noexcept;
};

/// Each call gives whether it worked, and if not has left nothing at `to`.
class Copier {
 public:
  enum class Mode : bool { Copy, Move };

  Copier(Attempts& attempts, const BlockSource* blocks, Mode mode = Mode::Copy)
      : attempts_(attempts), blocks_(blocks), mode_(mode) {}

  MN_DETAIL_NOINLINE bool CopyFrame(const Shape& shape, void* to, const void* from, int state) {
    std::memcpy(to, from, shape.size);
    return (shape.traits & kNotBytes) == 0 ||
           BuildEach(to, from, [&](auto visit) { VisitFields(shape, from, state, visit); });
  }

  bool CopyObject(const Type& type, void* to, const void* from, std::size_t size) {
    std::memcpy(to, from, size);
    return Build(type, to, from);
  }

  /// With the children that `root` has delegated to, and no recursion. Null if it fails.
  MN_DETAIL_NOINLINE Block* CopyBlocks(const Block& root) {
    Block* const copy = CopyBlock(root);
    const Block* from = &root;
    Block* to = copy;
    while (const Delegation* original = to != nullptr ? DelegationOf(*from) : nullptr) {
      Delegation& delegation = *DelegationOf(*to);
      from = original->child;
      to = delegation.child = CopyBlock(*from);
      if (to != nullptr) delegation.outer = std::exchange(copy->innermost, &delegation);
    }
    if (to == nullptr) {
      if (copy != nullptr) Release(*copy);
      return nullptr;
    }
    if (IsWithin(root.current, from, from->operations->shape.size))
      copy->current = Beside(root.current, from, to);
    return copy;
  }

  // For the `copy` of a container.
  bool CopyElement(void* to, const void* from) {
    const Type* const element = container_->parts->type;
    return CopyObject(*element, to, from, element->size);
  }
  void Refuse(Reason reason) {
    attempts_.obstacle = {function_, local_, reason};
    hasFailed_ = true;
  }

 private:
  /// Hands on the parts that lie within a holder.
  template <class Visit>
  struct InlineContents final : Contents {
    InlineContents(const Type& holder, Visit& each) : type(holder), visit(each) {}
    void Objects(const void* first, std::size_t /*count*/, std::size_t part) override {
      visit(*type.parts[part].type, first);
    }
    void Object(const void* object, const Type& itsType) override { visit(itsType, object); }
    const Type& type;
    Visit& visit;
  };

  static char* Beside(const void* part, const void* from, void* to) {
    return static_cast<char*>(to) + (static_cast<const char*>(part) - static_cast<const char*>(from));
  }

  template <class Visit>
  void VisitFields(const Shape& shape, const void* block, int state, Visit visit) {
    ForEachLiveField(shape, state, [&](const Field& field) {
      function_ = shape.function;
      local_ = field.name != nullptr ? field.name : "";
      visit(*field.type, AddressOfField(shape, block, field));
    });
  }

  template <class Visit>
  void VisitParts(const Type& type, const void* object, Visit visit) {
    if (type.kind == Type::Kind::Holder) {
      InlineContents<Visit> contents(type, visit);
      type.contents(object, contents);
    } else if (type.kind == Type::Kind::Machine) {
      if (IsFilled(type, object)) VisitFields(*type.shape, object, StateOf(*type.shape, object), visit);
    } else if (type.kind == Type::Kind::Flagged) {
      if (IsFilled(type, object)) visit(*type.parts->type, object);
    } else {
      const bool isArray = type.kind == Type::Kind::Array;
      for (std::size_t index = 0; index < type.count; ++index) {
        const Part& part = type.parts[isArray ? 0 : index];
        visit(*part.type, Offset(object, isArray ? index * part.type->size : part.offset));
      }
    }
  }

  template <class Parts>
  bool BuildEach(void* to, const void* from, Parts parts) {
    std::size_t built = 0;
    parts([&](const Type& type, const void* part) {
      built += !hasFailed_ && Build(type, Beside(part, from, to), part) ? 1 : 0;
    });
    if (!hasFailed_) return true;
    parts([&](const Type& type, const void* part) {
      if (built == 0) return;
      --built;
      Destroy(type, Beside(part, from, to));
    });
    return false;
  }

  template <class Action>
  bool Try(Action action) {
    if (!attempts_.Run(action)) hasFailed_ = true;
    return !hasFailed_;
  }

  /// Over bytes that have been copied already.
  bool Build(const Type& type, void* to, const void* from) {
    return (type.traits & kNotBytes) == 0 || BuildByCode(type, to, from);
  }

  MN_DETAIL_NOINLINE bool BuildByCode(const Type& type, void* to, const void* from) {
    const bool moves = mode_ == Mode::Move;
    if (moves && type.move != nullptr) return Try([&] { type.move(to, const_cast<void*>(from)); });
    if (!moves && type.copy != nullptr) {
      const Type* const outer = std::exchange(container_, &type);
      Try([&] { type.copy(to, from, *this); });
      container_ = outer;
    } else if (type.kind == Type::Kind::Enumerator) {
      const auto* const root = reinterpret_cast<const Block*>(LoadAddress(from));
      if (root != nullptr) *static_cast<Block**>(to) = CopyBlocks(*root);
    } else if (type.kind == Type::Kind::Routine) {
      RoutineRef& routine = *static_cast<RoutineRef*>(to);
      if (routine.block != nullptr)
        routine.block = CopyToPool(routine.type->shape, routine.type->alignment, routine.block, kNotStarted);
    } else {
      BuildEach(to, from, [&](auto visit) { VisitParts(type, from, visit); });
    }
    return !hasFailed_;
  }

  MN_DETAIL_NOINLINE void Destroy(const Type& type, const void* object) {
    if ((type.traits & kNotBytes) == 0) return;
    if (type.destroy != nullptr) return type.destroy(const_cast<void*>(object));
    VisitParts(type, object, [this](const Type& part, const void* each) { Destroy(part, each); });
  }

  void* CopyToPool(const Shape& shape, std::size_t alignment, const void* from, int state) {
    void* to = nullptr;
    if (!Try([&] { to = blocks_->allocate(shape.size, alignment); })) return nullptr;
    if (CopyFrame(shape, to, from, state)) return to;
    blocks_->free(to, shape.size, alignment);
    return nullptr;
  }

  Block* CopyBlock(const Block& block) {
    const BlockOperations& operations = *block.operations;
    auto* const copy = static_cast<Block*>(
        CopyToPool(operations.shape, operations.alignment, &block, operations.state(block)));
    if (copy != nullptr) copy->innermost = nullptr;
    return copy;
  }

  Quiet quiet_;
  Attempts& attempts_;
  const BlockSource* blocks_;
  Mode mode_;
  bool hasFailed_ = false;
  const Type* container_ = nullptr;
  const char* function_ = "";
  const char* local_ = "";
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

/// Keeps the first exception, for the header that called the walker to throw.
class CaughtAttempts final : public Attempts {
 public:
  CaughtAttempts() : Attempts(&Catch) {}

  void ThrowIfFailed(const char* verb) {
    ThrowIfObstructed(obstacle, verb);
#if MN_DETAIL_EXCEPTIONS
    RethrowIfAny(std::move(error_));
#endif
  }

 private:
  static bool Catch([[maybe_unused]] Attempts& self, void (*action)(void*), void* argument) noexcept {
#if MN_DETAIL_EXCEPTIONS
    std::exception_ptr thrown = Guarded([&] { action(argument); });
    if (!thrown) return true;
    std::exception_ptr& first = static_cast<CaughtAttempts&>(self).error_;
    if (!first) first = std::move(thrown);
    return false;
#else
    action(argument);
    return true;
#endif
  }

#if MN_DETAIL_EXCEPTIONS
  std::exception_ptr error_;
#endif
};

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
