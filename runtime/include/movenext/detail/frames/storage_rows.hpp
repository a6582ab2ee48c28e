// The rows of the kinds of storage that generated code keeps its fields in.
#pragma once

#include "../generated/pack.hpp"
#include "../generated/unbuilt_new.hpp"
#include "../generated/yielded.hpp"
#include "types.hpp"

namespace mn::detail {

template <class T, class Facts>
struct Row<Slot<T>, Facts> : RowOfContent<T, Facts> {};
template <class T, class Facts>
struct Row<Parameter<T>, Facts> : RowOfContent<typename Parameter<T>::Content, Facts> {};
template <class T, class Facts>
struct Row<Yielded<T>, Facts> : RowOfContent<decltype(Yielded<T>::slot), Facts> {};
template <class Pointer, class Facts>
struct Row<UnbuiltNew<Pointer>, Facts> : RowOfValue<UnbuiltNew<Pointer>> {};

template <class T, class Facts>
struct Row<MaybeSlot<T>, Facts> {
  static constexpr Part kContent{0, &kTypeOf<T, Facts>};
  static constexpr Type kType =
      OfOnePart(Type::Kind::Flagged, sizeof(MaybeSlot<T>), kContent, OffsetsIn<MaybeSlot<T>>::Filled());
};

template <class Pack>
void ListPack(const void* object, Contents& contents) {
  static_cast<Pack*>(const_cast<void*>(object))->Apply([&](const auto&... fields) {
    [[maybe_unused]] std::size_t part = 0;
    (contents.Objects(detail::ErasedAddressOf(fields), 1, part++), ...);
  });
}

template <class Pack, class Facts, class... Fields>
struct RowOfPack {
  static constexpr Part kParts[] = {{0, &kTypeOf<Fields, Facts>}..., {0, &kBytes}};
  static constexpr Type kType = detail::HolderOf<Pack>(kParts, &ListPack<Pack>);
};

template <class Indices, class... Fields, class Facts>
struct Row<PackElements<Indices, Fields...>, Facts>
    : RowOfPack<PackElements<Indices, Fields...>, Facts, Fields...> {};
template <class... Types, class Facts>
struct Row<SlotPack<Types...>, Facts> : RowOfPack<SlotPack<Types...>, Facts, MaybeSlot<Types>...> {};
template <class... Packs, class Facts>
struct Row<ExpansionTemporaries<Packs...>, Facts>
    : RowOfPack<ExpansionTemporaries<Packs...>, Facts, Packs...> {};

}  // namespace mn::detail
