// Turns a frame's Layout() into its Shape.
#pragma once

#include <climits>
#include <cstddef>
#include <type_traits>

#include "anatomy_storage.hpp"
#include "layout.hpp"
#include "printing.hpp"
#include "shape.hpp"

namespace mn {
template <class R>
class Routine;
template <class T>
class Enumerator;
}  // namespace mn

namespace mn::detail {

template <class T, class Known>
struct FieldOperations {
  static constexpr Traits kTraits = kTraitsOf<T, Known>;

  static void Copy(void* to, const void* from) {
    detail::Build<Known, false>(to, *static_cast<const T*>(from));
  }
  static void Destroy(void* object) { detail::Demolish<Known>(*static_cast<T*>(object)); }
  static void Trace(const void* object, Tracer& tracer) {
    detail::Trace<Known>(*static_cast<const T*>(object), tracer);
  }

  static constexpr FieldShape Make() {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may rightly be a pointer.
    FieldShape shape{kTraits, sizeof(T), {}, nullptr, nullptr, nullptr, nullptr};
    if constexpr ((kTraits & (kNotBytes | kUncopyable)) == kNotBytes) {
      shape.copy = &Copy;
      shape.destroy = &Destroy;
    }
    if constexpr ((kTraits & kTraced) != 0) shape.trace = &Trace;
#if !defined(MN_NO_LOCAL_NAMES)
    shape.typeName = TypeName<typename Printing<T>::Shown>();
    shape.print = [](const void* object, Printer& printer) {
      Printing<T>::Print(*static_cast<const T*>(object), printer);
    };
#endif
    return shape;
  }
};

template <class T, class Known>
inline constexpr FieldShape kFieldShape = FieldOperations<T, Known>::Make();

/// Frames that tell of no classes share all their instantiations.
template <class Frame>
using KnownTo = std::conditional_t<kOutline<Frame>.hasClasses, Frame, void>;

/// All frames share those of the commonest fields, which hold no class that a frame would tell of.
template <class T>
inline constexpr bool kHoldsNoClass = std::is_scalar_v<T>;
template <class T>
inline constexpr bool kHoldsNoClass<Slot<T>> = std::is_reference_v<T> || kHoldsNoClass<std::remove_cv_t<T>>;
template <class T>
inline constexpr bool kHoldsNoClass<Routine<T>> = true;
template <class T>
inline constexpr bool kHoldsNoClass<Enumerator<T>> = true;

template <class T, class Known>
using KnownFor = std::conditional_t<kHoldsNoClass<std::remove_cv_t<T>>, void, Known>;

template <class T, class Known>
MN_DETAIL_INLINE Field FieldAt(const char* name, T& object, Field::Role role, int first, int last) {
  const FieldShape& shape = kFieldShape<std::remove_cv_t<T>, KnownFor<T, Known>>;
  return {name, detail::ErasedAddressOf(object), &shape, role, first, last};
}

/// A reference parameter and `this` are fixed before the frame exists, so they cannot lead into it.
template <class Field, class = void>
inline constexpr bool kIsReferenceField = false;
template <class Field>
inline constexpr bool kIsReferenceField<Field, std::void_t<typename Field::Content, typename Field::Target>> =
    std::is_base_of_v<ReferenceSlot<typename Field::Content>, Field>;

template <class Known>
struct TraitsReader : LayoutReader {
  Traits all = 0;
  Traits inward = 0;  ///< Of the fields that could lead into the frame.
  Traits ofLocals = 0;
  bool movesMayReallocate = false;

  template <class Field>
  constexpr void Add(bool isLocal) {
    constexpr Traits kTraits = kTraitsOf<Field, KnownFor<Field, Known>>;
    all |= kTraits;
    if (isLocal) ofLocals |= kTraits;
    if (isLocal || !kIsReferenceField<Field>) inward |= kTraits;
    if ((kTraits & kBuffers) != 0 && (kTraits & kMoveMayThrow) != 0) movesMayReallocate = true;
    if ((kTraits & kBuffers) != 0 && !isLocal && std::is_const_v<Field>) movesMayReallocate = true;
  }

  template <class Field, class Owner>
  constexpr void Local(const char* /*name*/, Field Owner::* /*field*/, int /*first*/, int /*last*/) {
    Add<Field>(true);
  }
  template <class Field, class Owner>
  constexpr void Parameter(const char* /*name*/, Field Owner::* /*field*/) {
    Add<Field>(false);
  }
  template <class Member>
  constexpr void Self(Member /*field*/) {
    all |= kAddresses;
  }
  constexpr void Borrows(const char* /*holder*/, Loan loan, int /*first*/, int /*last*/) {
    all |= kMayRefuse;
    if (loan != Loan::SealedBuffer) inward |= kMayRefuse;
  }
  template <class Member>
  constexpr void Borrows(const char* /*holder*/, Loan /*loan*/, int /*first*/, int /*last*/,
                         Member /*source*/) {
    all |= kFragile;
  }
};

template <class Frame>
constexpr auto ReadTraits() {
  auto reader = ReadLayout<Frame>(TraitsReader<KnownTo<Frame>>{});
  reader.template Add<decltype(Frame::current)>(true);
  return reader;
}

template <class Frame>
inline constexpr auto kFrameTraits = ReadTraits<Frame>();

template <class Frame>
struct FieldLister : LayoutReader {
  using Known = KnownTo<Frame>;

  const Frame& frame;
  FieldVisitor& visitor;
  bool delegating = false;

  void Function(const char* name, const char* file, std::initializer_list<int> lines) {
    visitor.Function(name, file, lines);
  }
  template <class T, class Owner>
  void Local(const char* name, T Owner::* field, int first, int last) {
    if (kDelegates<T> && IsIn(first, last)) delegating = true;
    visitor.Local(name, detail::ErasedAddressOf(frame.*field),
                  kFieldShape<std::remove_cv_t<T>, KnownFor<T, Known>>, first, last);
  }
  template <class T, class Owner>
  void Parameter(const char* name, T Owner::* field) {
    visitor.Parameter(name, detail::ErasedAddressOf(frame.*field),
                      kFieldShape<std::remove_cv_t<T>, KnownFor<T, Known>>);
  }
  template <class Member>
  void Self(Member field) {
    Parameter("this", field);
  }
  void Borrows(const char* holder, Loan loan, int first, int last) {
    // Another instantiation of the same template may be what the loan was found in.
    if (loan == Loan::SealedBuffer && (kFrameTraits<Frame>.all & kSealed) == 0) return;
    if (IsIn(first, last)) visitor.Borrow(holder, loan, nullptr);
  }
  template <class T, class Owner>
  void Borrows(const char* holder, Loan loan, int first, int last, T Owner::* source) {
    const Field field = FieldAt<const T, Known>(holder, frame.*source, Field::Role::Parameter, first, last);
    if (IsIn(first, last)) visitor.Borrow(holder, loan, &field);
  }

  bool IsIn(int first, int last) const { return first <= frame.state && frame.state <= last; }
};

template <class Frame>
void ListFields(const Frame& frame, FieldVisitor& visitor) {
  visitor.state = frame.state;
  const bool delegating = ReadLayout<Frame>(FieldLister<Frame>{{}, frame, visitor}).delegating;
  using Current = decltype(Frame::current);
  // A routine's holds nothing, and while a child yields in a generator's place neither does that one's.
  if constexpr (!std::is_empty_v<Current>) {
    if (delegating) return;
    visitor.Visit(
        FieldAt<const Current, KnownTo<Frame>>("(current)", frame.current, Field::Role::Current, 1, INT_MAX));
  }
}

template <class Frame>
inline constexpr Shape kFrameShape = {kFrameTraits<Frame>.all, sizeof(Frame),
                                      [](const void* frame, FieldVisitor& visitor) {
                                        detail::ListFields(*static_cast<const Frame*>(frame), visitor);
                                      }};

}  // namespace mn::detail
