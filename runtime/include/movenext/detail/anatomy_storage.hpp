// The anatomy of the kinds of storage that generated code keeps its fields in.
#pragma once

#include <cstddef>
#include <type_traits>

#include "anatomy.hpp"
#include "anatomy_choice.hpp"
#include "pack.hpp"
#include "storage.hpp"
#include "yielded.hpp"

namespace mn::detail {

template <class Reference>
struct ReferenceAnatomy {
  static constexpr Traits kTraits = std::is_function_v<std::remove_reference_t<Reference>> ? 0 : kAddresses;

  static void Trace(const ReferenceSlot<Reference>& slot, Tracer& tracer) {
    TraceReference(static_cast<const void*>(&slot.target), tracer);
  }
};

template <class Storage, class Known, class Content>
struct SlotAnatomy : Composite<Storage, Known, Content> {
  static constexpr bool kIsRaw = true;

  template <class Visit>
  static void ForEachPart(const Storage& storage, Visit visit) {
    visit(*storage);
  }
};

template <class T, class Known>
struct Anatomy<Slot<T>, Known>
    : std::conditional_t<std::is_reference_v<T>, ReferenceAnatomy<T>, SlotAnatomy<Slot<T>, Known, T>> {};

template <class Known>
struct Anatomy<Slot<void>, Known> : BytesAnatomy {};

template <class T, class Known>
struct Anatomy<Parameter<T>, Known>
    : std::conditional_t<std::is_reference_v<T>, ReferenceAnatomy<T>, SlotAnatomy<Parameter<T>, Known, T>> {};

template <class T, class Known>
struct Anatomy<MaybeSlot<T>, Known> : Composite<MaybeSlot<T>, Known, Slot<T>> {
  static constexpr bool kIsRaw = true;

  template <class Visit>
  static void ForEachPart(const MaybeSlot<T>& slot, Visit visit) {
    if (slot.filled) visit(static_cast<const Slot<T>&>(slot));
  }
};

template <class T, class Known>
struct Anatomy<Yielded<T>, Known> : Composite<Yielded<T>, Known, decltype(Yielded<T>::slot)> {
  static constexpr bool kIsRaw = true;

  template <class Visit>
  static void ForEachPart(const Yielded<T>& yielded, Visit visit) {
    visit(yielded.slot);
  }
};

template <class Pack, class Known, class... Fields>
struct PackAnatomy : Composite<Pack, Known, Fields...> {
  static constexpr bool kIsRaw = true;

  template <class Visit>
  static void ForEachPart(const Pack& pack, [[maybe_unused]] Visit visit) {
    const_cast<Pack&>(pack).Apply([&](const auto&... fields) { (visit(fields), ...); });
  }
};

template <class Indices, class... Fields, class Known>
struct Anatomy<PackElements<Indices, Fields...>, Known>
    : PackAnatomy<PackElements<Indices, Fields...>, Known, Fields...> {};

template <class... Types, class Known>
struct Anatomy<SlotPack<Types...>, Known> : PackAnatomy<SlotPack<Types...>, Known, MaybeSlot<Types>...> {};

template <class... Packs, class Known>
struct Anatomy<ExpansionTemporaries<Packs...>, Known>
    : PackAnatomy<ExpansionTemporaries<Packs...>, Known, Packs...> {};

}  // namespace mn::detail
