// Turns the rows of types into forms.
#include <map>
#include <unordered_map>

#include "../schedule/owned_events.hpp"
#include "../schedule/spin_lock.hpp"
#include "catalog.hpp"
#include "sums.hpp"

namespace mn::detail::save {
namespace {

Form::Kind KindOf(const TypeRow& row) {
  using Kind = Form::Kind;
  switch (row.layout) {
    case Layout::Bool:
    case Layout::Signed:
    case Layout::Unsigned:
    case Layout::Real:
    case Layout::OwnerRef: return row.isEnum ? Kind::Enum : Kind::Number;
    case Layout::String: return Kind::Text;
    case Layout::Array:
    case Layout::Container: return Kind::List;
    case Layout::Choice:
    case Layout::Boxed:
    case Layout::Flagged: return Kind::Choice;
    case Layout::Pointer:
    case Layout::Reference:
    case Layout::Function:
    case Layout::Iterator: return Kind::Pointer;
    case Layout::View: return Kind::View;
    case Layout::Handle: return Kind::Handle;
    case Layout::Pause: return Kind::Pause;
    case Layout::Enumerator:
    case Layout::Enumerable:
    case Layout::Routine:
    case Layout::Machine: return Kind::Frames;
    default: return Kind::Record;
  }
}

Holds OwnHolds(const Type& type) {
  const Holds destructs = type.row.destroy != nullptr ? kHoldsDestructors : 0;
  switch (type.kind) {
    case Form::Kind::Pointer:
    case Form::Kind::View: return kHoldsAddresses;
    case Form::Kind::Handle:
    case Form::Kind::Pause: return kHoldsHandles | destructs;
    case Form::Kind::Frames: return kHoldsFrames | kHoldsMemory | destructs;
    default: break;
  }
  if (type.Is() == Layout::Owner) return kHoldsOwners;
  const bool hasMemory =
      type.Is() == Layout::String || type.Is() == Layout::Container || type.Is() == Layout::Boxed;
  return destructs | (hasMemory ? kHoldsMemory | kHoldsDestructors : 0);
}

/// A type that holds itself stands there by its name alone.
std::uint64_t IdentityOf(Type& type) {
  if (type.identity != 0) return type.identity;
  std::string text = Text(std::to_string(static_cast<unsigned>(type.kind)), type.name);
  type.identity = Hash64(text);
  for (std::size_t index = 0; index < type.parts.size(); ++index) {
    const Form::Part& part = type.parts[index];
    const std::uint64_t inner = part.form != nullptr
                                    ? IdentityOf(const_cast<Type&>(*type.members[index].type))
                                    : static_cast<std::uint64_t>(part.value);
    text += Text(" ", part.name, ":", std::to_string(inner));
  }
  return type.identity = Hash64(text);
}

}  // namespace

TypeId IdOf(EventKey key) {
  // They outlast the modules that asked, and every destructor of a static object.
  static auto& ids = *new std::multimap<std::string, EventKey, std::less<>>();
  static std::atomic<bool> isLocked{false};
  const SpinLock lock(isLocked);
  for (auto [each, end] = ids.equal_range(std::string_view(key.name)); each != end; ++each) {
    if (IsSameType(each->second, key)) return &each->second;
  }
  return &ids.emplace(key.name, EventKey{nullptr, key.address, key.module})->second;
}

TypeId IdOf(KeyOf key) { return key != nullptr ? IdOf(key()) : nullptr; }

TypeId IdOfNoResult() {
  static const TypeId kId = IdOf(kKeyOf<TypeTag<void>>);
  return kId;
}

Type TypeFrom(const TypeRow& row) {
  Type type;
  type.kind = KindOf(row);
  type.name = row.name;
  type.row = row;
  type.id = IdOf(row.key);
  type.inner = IdOf(row.inner);
  if ((row.layout == Layout::Signed || row.layout == Layout::Unsigned) && !row.isEnum && row.count == 0)
    type.most = ~std::uint64_t{0} >> (64 - (8 * row.size) + (row.layout == Layout::Signed ? 1 : 0));
  return type;
}

void AddMember(Type& whole, const Member& member) {
  whole.members.push_back(member);
  whole.parts.push_back({member.name, member.type, 0, member.initialise != nullptr});
}

void CompleteTypes(std::deque<Type>& types) {
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    for (auto type = types.rbegin(); type != types.rend(); ++type) {
      Holds holds = OwnHolds(*type);
      // What a converted object is stored as is no part of it.
      for (const auto* list : {&type->members, &type->bases}) {
        for (const Member& member : *list) holds |= type->Is() != Layout::Converted ? member.type->holds : 0;
      }
      hasGrown |= std::exchange(type->holds, holds) != holds;
    }
  }
  for (Type& type : types) IdentityOf(type);
}

}  // namespace mn::detail::save
