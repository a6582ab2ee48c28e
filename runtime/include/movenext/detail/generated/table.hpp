// What the FrameTable() of a generated class is written in:
//
//     static constexpr auto FrameTable() {
//       namespace table = mn::detail::table;
//       return table::Frame<3, 2, 0>{                      // states, fields, loans
//           "Door::Open", "door.cpp", {10, 12, 14},        // the line of each state from 0
//           {table::Local("angle", "int", MN_DETAIL_FIELD(Open_Machine, angle), 1, 2),
//            table::Parameter("speed", "float", MN_DETAIL_FIELD(Open_Machine, speed))}};
//     }
//
// The template arguments of a field are the facts about the classes in it.
#pragma once

#include <climits>
#include <cstddef>

#include "../frames/class_facts.hpp"
#include "../frames/looks.hpp"
#include "../frames/standard_facts.hpp"
#include "../frames/storage_rows.hpp"

#define MN_DETAIL_FIELD(Class, member) \
  ::mn::detail::table::Member<decltype(Class::member)> { __builtin_offsetof(Class, member) }

namespace mn::detail {
namespace table {

using detail::kFromLocal;
using detail::kFromOutside;
using detail::kFromParameter;
using detail::kLent;
using detail::Loan;

template <class Storage>
struct Member {
  std::size_t offset;
};

/// The last fact of a field whose type depends on a template argument. Its classes are told of at the end of
/// the translation unit, by overloads of `FactOf`, since a header's text must be the same in every unit.
struct Dependent {};

template <class T>
struct About {};
template <std::size_t kSize, bool kAreBytes>
struct AboutUnnamed {};

/// What a `FactOf` returns.
template <class Fact>
struct Named {
  using Type = Fact;
  const char* name;
};
template <bool kCopyCompiles, class... Members>
struct AnyUnnamed {
  template <class T>
  using Type = Unnamed<T, kCopyCompiles, Members...>;
};

// Ways to name a class by what holds it.
template <class Storage, class = void>
struct Held : TypeTag<Storage> {};
template <class Storage>
struct Held<Storage, std::void_t<typename Storage::Content, decltype(&Storage::Forward)>>
    : TypeTag<typename Storage::Content> {};
template <class T>
struct Held<Yielded<T>> : TypeTag<T> {};

template <class T>
using Bare = std::remove_cv_t<std::remove_all_extents_t<T>>;

template <std::size_t kIndex, class T>
struct ArgumentOf;
template <template <class...> class Template, class First, class... Rest>
struct ArgumentOf<0, Template<First, Rest...>> : TypeTag<First> {};
template <std::size_t kIndex, template <class...> class Template, class First, class... Rest>
struct ArgumentOf<kIndex, Template<First, Rest...>> : ArgumentOf<kIndex - 1, Known<Rest...>> {};
template <std::size_t kIndex, class T>
using Argument = Bare<typename ArgumentOf<kIndex, T>::Type>;

}  // namespace table

template <class T, class = void>
struct FactAboutUnnamed : TypeTag<TypeTag<T>> {};
template <class T>
struct FactAboutUnnamed<T, std::void_t<decltype(FactOf(table::AboutUnnamed<sizeof(T), kIsBytes<T>>()))>>
    : TypeTag<typename decltype(FactOf(table::AboutUnnamed<sizeof(T), kIsBytes<T>>()))::template Type<T>> {};

template <class T, class = void>
struct FactInUnit : FactAboutUnnamed<T> {
  static constexpr const char* kName = nullptr;
};
template <class T>
struct FactInUnit<T, std::void_t<decltype(FactOf(table::About<T>()))>>
    : TypeTag<typename decltype(FactOf(table::About<T>()))::Type> {
  static constexpr const char* kName = FactOf(table::About<T>()).name;
};

template <class T>
struct FactAbout<T, Known<table::Dependent>> : FactInUnit<T> {};

/// It is not constexpr, so compilers make it only once they have read the whole unit.
template <class Storage, class Facts>
struct LateRow {
  static const Type kType;
};

template <class Storage, class Facts>
constexpr Type LateType() {
  Type type = kTypeOf<Storage, Facts>;
  type.name = FactInUnit<std::remove_cv_t<typename table::Held<Storage>::Type>>::kName;
  return type;
}

template <class Storage, class Facts>
const Type LateRow<Storage, Facts>::kType = detail::LateType<Storage, Facts>();

template <class Kept, class... Facts>
struct EarlyFacts : TypeTag<Kept> {};
template <class... Kept, class First, class... Rest>
struct EarlyFacts<Known<Kept...>, First, Rest...>
    : EarlyFacts<
          std::conditional_t<std::is_same_v<First, table::Dependent>, Known<Kept...>, Known<Kept..., First>>,
          Rest...> {};

template <class Storage, class... Facts>
constexpr Field FieldOf(const char* name, const char* typeName, std::size_t offset, Field::Role role) {
  constexpr const Type& kType = kTypeOf<Storage, typename EarlyFacts<Known<>, Facts...>::Type>;
  Field field{name,    typeName, &kType,       {},   offset,        sizeof(Storage),
              INT_MIN, INT_MAX,  kType.traits, role, kFromParameter};
  if constexpr ((kType.traits & kGuessed) != 0 && (std::is_same_v<Facts, table::Dependent> || ...)) {
    field.type = &LateRow<std::remove_cv_t<Storage>, Known<Facts...>>::kType;
    if ((kType.traits & kHides) != 0) field.traits |= kAnchored;
  }
  field.isDependent = (std::is_same_v<Facts, table::Dependent> || ...);
  field.isReference = std::is_reference_v<typename table::Held<Storage>::Type>;
#if !defined(MN_NO_LOCAL_NAMES)
  field.look = kLookOf<typename table::Held<Storage>::Type>;
#endif
  return field;
}

constexpr Field LiveIn(Field field, int first, int last, Origin origin) {
  field.firstState = first;
  field.lastState = last;
  field.origin = origin;
  return field;
}

template <class R>
struct ResultSlot;

template <class T, std::size_t kClosureSize, class Facts>
struct RowOfCapture {
  static constexpr Part kCopy{0, &kTypeOf<T, Facts>};
  static constexpr Type kType{Type::Kind::Capture, kAddresses, 0, sizeof(void*), &kCopy, kClosureSize};
};
inline constexpr Type kCapturedReference{Type::Kind::Capture, kAddresses, 0, sizeof(void*)};

namespace table {

template <class... Facts, class Storage>
constexpr Field Local(const char* name, const char* type, Member<Storage> member, int first, int last,
                      Origin origin = 0) {
  return LiveIn(detail::FieldOf<Storage, Facts...>(name, type, member.offset, Field::Role::Local), first,
                last, origin);
}

template <class... Facts, class Storage>
constexpr Field Parameter(const char* name, const char* type, Member<Storage> member, Origin origin = 0) {
  return LiveIn(detail::FieldOf<Storage, Facts...>(name, type, member.offset, Field::Role::Parameter),
                INT_MIN, INT_MAX, origin | kFromParameter);
}

// These two tell StartCoroutine of the closure that it keeps.
template <std::size_t kClosureSize, class... Facts, class T>
constexpr Field CapturedCopy(const char* name, const char* type, Member<Slot<T&>> member, Origin origin = 0) {
  Field field = table::Parameter(name, type, member, origin);
  field.type = &RowOfCapture<T, kClosureSize, Known<Facts...>>::kType;
  return field;
}

template <class Storage>
constexpr Field CapturedReference(const char* name, const char* type, Member<Storage> member,
                                  Origin origin = 0) {
  Field field = table::Parameter(name, type, member, origin);
  field.type = &kCapturedReference;
  return field;
}

template <class Storage>
constexpr Field Self(const char* name, const char* type, Member<Storage> member) {
  return {name,    type,    &kReference, {Look::Kind::Pointer}, member.offset, sizeof(void*),
          INT_MIN, INT_MAX, kAddresses,  Field::Role::Self,     kFromParameter};
}

template <class... Facts, class Storage>
constexpr Field Current(const char* type, Member<Storage> member, Origin origin = 0) {
  return LiveIn(detail::FieldOf<Storage, Facts...>("(current)", type, member.offset, Field::Role::Current), 1,
                INT_MAX, origin);
}

/// A routine's result is at the start of its block, and outlives its frame. It comes last.
template <class... Facts, template <class> class Waiting, class R>
constexpr Field Result(Member<Waiting<R>> /*current*/) {
  if constexpr (std::is_void_v<R>) {
    return {"", "", &kBytes, {}, 0, 0, 1, 0, 0, Field::Role::Result, 0};
  } else {
    return LiveIn(detail::FieldOf<ResultSlot<R>, Facts...>("(result)", "", 0, Field::Role::Result), 1, 0,
                  kFromOutside);
  }
}

template <std::size_t kCount>
struct Loans {
  Loan all[kCount];
};
template <>
struct Loans<0> {
  static constexpr const Loan* all = nullptr;
};

template <std::size_t kStates, std::size_t kFields, std::size_t kLoans>
struct Frame {
  static constexpr std::uint32_t kFieldCount = kFields;
  static constexpr std::uint16_t kLoanCount{kLoans};

  const char* function;  ///< Qualified.
  const char* file;
  int lines[kStates];
  Field fields[kFields];
  Loans<kLoans> loans{};
  /// Without this, no field of a Machine ever holds the address of another.
  bool pointsInside = false;
};

}  // namespace table

template <class Frame>
inline constexpr auto kTableOf = Frame::FrameTable();

/// Whether the types of the fields leave room for `loan` at all.
constexpr bool MayStand(const Loan& loan, const Field* fields) {
  const Traits holder = loan.holder >= 0 ? fields[loan.holder].traits : ~Traits{0};
  const Traits lender = loan.lender >= 0 && !loan.isOfTarget ? fields[loan.lender].traits : ~Traits{0};
  if (loan.kind == Loan::Kind::Number) return fields[loan.holder].CanBeNumber();
  if (loan.kind == Loan::Kind::Sealed) return (holder & kAddresses) != 0 && (lender & kSealed) != 0;
  return (holder & (kHides | kSealed)) != 0 && (loan.kind == Loan::Kind::Address || (lender & kBuffers) != 0);
}

/// Finds its traits, and where the function's own name begins.
constexpr Shape Completed(Shape shape) {
  for (std::uint16_t at = 0; shape.function[at] != '\0'; ++at) {
    if (shape.function[at] == ':') shape.scopeSize = static_cast<std::uint16_t>(at + 1);
  }
  shape.function += shape.scopeSize;
  for (std::size_t index = 0; index < shape.fieldCount; ++index) {
    if (shape.fields[index].role != Field::Role::Result) shape.traits |= shape.fields[index].traits;
  }
  for (std::size_t index = 0; index < shape.loanCount; ++index) {
    const Loan& loan = shape.loans[index];
    if (MayStand(loan, shape.fields)) shape.traits |= loan.isOfTarget ? kFragile : kMayRefuse;
  }
  return shape;
}

/// Of a block of `size` bytes that has a `Frame` at `frameOffset`.
template <class Frame>
constexpr Shape ShapeOf(std::size_t size, std::size_t frameOffset) {
  constexpr auto& kTable = kTableOf<Frame>;
  return Completed({0, size, frameOffset, OffsetsIn<Frame>::State(), kTable.function, kTable.file,
                    kTable.lines, kTable.fields, kTable.loans.all, kTable.kFieldCount, kTable.kLoanCount});
}

}  // namespace mn::detail
