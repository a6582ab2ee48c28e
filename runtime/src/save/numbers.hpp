// Numbers in memory. One is stored only where it keeps its exact value.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "catalog.hpp"
#include "cbor.hpp"

namespace mn::detail::save {

template <class T>
T LoadAs(const void* object) {
  T value;
  std::memcpy(&value, object, sizeof value);
  return value;
}

template <class T>
bool StoreAs(void* object, T value) {
  std::memcpy(object, static_cast<const void*>(&value), sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  return true;
}

inline std::int64_t LoadSigned(const void* object, std::size_t size) {
  if (size == 4) return LoadAs<std::int32_t>(object);
  if (size == 8) return LoadAs<std::int64_t>(object);
  return size == 2 ? LoadAs<std::int16_t>(object) : LoadAs<std::int8_t>(object);
}

inline std::uint64_t LoadUnsigned(const void* object, std::size_t size) {
  if (size == 4) return LoadAs<std::uint32_t>(object);
  if (size == 8) return LoadAs<std::uint64_t>(object);
  return size == 2 ? LoadAs<std::uint16_t>(object) : LoadAs<std::uint8_t>(object);
}

inline bool StoreWhole(void* object, std::size_t size, std::uint64_t bits) {
  if (size == 4) return StoreAs(object, static_cast<std::uint32_t>(bits));
  if (size == 8) return StoreAs(object, bits);
  return size == 2 ? StoreAs(object, static_cast<std::uint16_t>(bits))
                   : StoreAs(object, static_cast<std::uint8_t>(bits));
}

inline AnyNumber LoadNumber(const TypeRow& type, const void* object) {
  if (type.layout == Layout::Signed) return AnyNumber::Of(LoadSigned(object, type.size));
  if (type.layout != Layout::Real) return {AnyNumber::Kind::Unsigned, LoadUnsigned(object, type.size)};
  return {AnyNumber::Kind::Real, 0,
          type.size == sizeof(float) ? static_cast<double>(LoadAs<float>(object)) : LoadAs<double>(object)};
}

inline std::optional<AnyNumber> AsWhole(const AnyNumber& number) {
  if (number.kind != AnyNumber::Kind::Real) return number;
  const double real = number.real;
  if (!(real >= -0x1p63 && real < 0x1p64) || std::trunc(real) != real) return std::nullopt;
  return real < 0 ? AnyNumber::Of(static_cast<std::int64_t>(real))
                  : AnyNumber{AnyNumber::Kind::Unsigned, static_cast<std::uint64_t>(real)};
}

inline bool FitsIn(const AnyNumber& whole, Layout layout, std::size_t bits) {
  if (layout == Layout::Signed) return (whole.whole >> (bits - 1)) == 0;
  const std::size_t width = layout == Layout::Bool ? 1 : bits;
  return whole.kind == AnyNumber::Kind::Unsigned && (whole.whole >> (width - 1)) <= 1;
}

inline bool StoreReal(const TypeRow& type, void* object, const AnyNumber& number) {
  double real = number.real;
  if (number.kind != AnyNumber::Kind::Real) {
    real = number.kind == AnyNumber::Kind::Negative
               ? static_cast<double>(static_cast<std::int64_t>(number.Bits()))
               : static_cast<double>(number.whole);
    const std::optional<AnyNumber> back = AsWhole({AnyNumber::Kind::Real, 0, real});
    if (!back || back->kind != number.kind || back->whole != number.whole) return false;
  }
  if (type.size == sizeof(double)) return StoreAs(object, real);
  const bool isFinite = std::isfinite(real);
  if (isFinite && std::fabs(real) > static_cast<double>(std::numeric_limits<float>::max())) return false;
  const auto narrow = static_cast<float>(real);
  return (!isFinite || static_cast<double>(narrow) == real) && StoreAs(object, narrow);
}

/// False if it does not fit.
inline bool StoreNumber(const TypeRow& type, void* object, const AnyNumber& number) {
  if (type.layout == Layout::Real) return StoreReal(type, object, number);
  const std::optional<AnyNumber> whole = AsWhole(number);
  if (!whole || !FitsIn(*whole, type.layout, 8 * type.size)) return false;
  const std::uint64_t bits = whole->Bits();
  return (type.count == 0 || bits < type.count) && StoreWhole(object, type.size, bits);
}

// The tool lets a bit-field be saved only where the lowest bit comes first.

inline AnyNumber LoadBits(const Member& member, const void* at) {
  const auto* const bytes = static_cast<const unsigned char*>(at);
  std::uint64_t value = 0;
  for (unsigned bit = 0; bit < 64; ++bit) {
    if (bit >= member.bits && member.type->Is() != Layout::Signed) break;
    const unsigned from = member.firstBit + std::min(bit, member.bits - 1);
    value |= std::uint64_t{(bytes[from / 8] >> (from % 8)) & 1U} << bit;
  }
  return member.type->Is() == Layout::Signed ? AnyNumber::Of(static_cast<std::int64_t>(value))
                                             : AnyNumber{AnyNumber::Kind::Unsigned, value};
}

/// They must all be clear.
inline bool StoreBits(const Member& member, void* at, const AnyNumber& whole) {
  if (!FitsIn(whole, member.type->Is(), member.bits)) return false;
  auto* const bytes = static_cast<unsigned char*>(at);
  for (unsigned bit = 0; bit < member.bits; ++bit) {
    const unsigned to = member.firstBit + bit;
    bytes[to / 8] |= static_cast<unsigned char>(((whole.Bits() >> bit) & 1U) << (to % 8));
  }
  return true;
}

}  // namespace mn::detail::save
