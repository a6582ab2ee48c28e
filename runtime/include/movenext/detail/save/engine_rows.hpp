// The row of a standard random engine. It is stored as its own text, and then the next number that it gives:
// libraries differ in that text, and the number shows whether this one has read it rightly.
#pragma once

#include <istream>
#include <ostream>
#include <string>

#include "../waits/wait_traits.hpp"
#include "language_rows.hpp"

namespace mn::detail::save {

/// Of streams in the classic locale.
std::string PrintToText(const void* object, void (*print)(const void* object, std::ostream& out));
bool ScanFromText(const std::string& text, void* object, void (*scan)(void* object, std::istream& in));

/// An engine trusts its text, and takes positions in its tables from it.
struct Bounds {
  std::uint64_t least = 0;
  std::uint64_t most = ~std::uint64_t{0};
  /// The number at this index, if there is one, is less than `positions`.
  std::size_t position = ~std::size_t{0};
  std::size_t positions = 0;
};

bool AreWithin(const std::string& text, const Bounds& bounds);

namespace rows {

using EngineText = std::string;

template <class T>
using BaseCall = decltype(std::declval<const T&>().base());
template <class T>
using LongLag = decltype(T::long_lag);
template <class T>
using TableSize = decltype(T::table_size);

template <class T>
struct Engines {
  template <class Inner = T>
  static Bounds BoundsOf() {
    Bounds bounds;
    if constexpr (kHas<BaseCall, Inner>) bounds = BoundsOf<std::decay_t<BaseCall<Inner>>>();
    if constexpr (kHas<TableSize, Inner>)
      bounds = {(Inner::min)(), (Inner::max)(), bounds.position, bounds.positions};
    if constexpr (kHas<LongLag, Inner>) bounds = {0, bounds.most, Inner::long_lag + 1, Inner::long_lag};
    return bounds;
  }

  static std::string StateOf(const void* engine) {
    return PrintToText(engine,
                       [](const void* object, std::ostream& out) { out << *static_cast<const T*>(object); });
  }

  static std::string TextOf(T engine) {
    const std::string state = StateOf(&engine);
    return state + " " + std::to_string(engine());
  }

  static void Store(const void* object, void* stored) {
    ::new (stored) std::string(TextOf(*static_cast<const T*>(object)));
  }

  static bool Build(void* at, void* stored) {
    const std::string& text = *static_cast<const std::string*>(stored);
    const std::string state = text.substr(0, text.rfind(' '));
    T engine;  // NOLINT(cert-msc51-cpp): it is about to be overwritten.
    const auto scan = [](void* object, std::istream& in) { in >> *static_cast<T*>(object); };
    return AreWithin(state, BoundsOf()) && ScanFromText(state, &engine, scan) && TextOf(engine) == text &&
           ::new (at) T(engine) != nullptr;
  }

  static constexpr ConvertedCalls kCalls{&Store, &Build, &DestroyByDestructor<std::string>};
};

template <class T>
constexpr TypeRow Engine(const char* name) {
  return rows::RowFor<T>(Layout::Converted, name, &Engines<T>::kCalls);
}

}  // namespace rows
}  // namespace mn::detail::save
