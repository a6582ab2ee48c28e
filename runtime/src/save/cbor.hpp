// The part of CBOR (RFC 8949) that a save is written in: definite lengths, and the shortest heads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace mn::detail::save {

enum class Major : std::uint8_t { Unsigned, Negative, Bytes, Text, Array, Map, Tag, Simple };

/// Any number that a save can hold.
struct AnyNumber {
  enum class Kind : std::uint8_t { Unsigned, Negative, Real };

  Kind kind = Kind::Unsigned;
  std::uint64_t whole = 0;  ///< For a negative number n, -1 - n.
  double real = 0;

  static AnyNumber Of(std::int64_t value) {
    return value < 0 ? AnyNumber{Kind::Negative, ~static_cast<std::uint64_t>(value)}
                     : AnyNumber{Kind::Unsigned, static_cast<std::uint64_t>(value)};
  }
  /// Of a whole number, as two's complement.
  std::uint64_t Bits() const { return kind == Kind::Negative ? ~whole : whole; }
};

namespace cbor {
inline constexpr unsigned char kOneByte = 24;
inline constexpr unsigned char kFalse = 0xF4;
inline constexpr unsigned char kTrue = 0xF5;
inline constexpr unsigned char kNull = 0xF6;
inline constexpr unsigned char kFloat = 0xFA;
inline constexpr unsigned char kDouble = 0xFB;
}  // namespace cbor

bool IsUtf8(std::string_view text);

class Encoder {
 public:
  std::string_view Written() const { return {memory_.get(), Size()}; }
  std::size_t Size() const { return static_cast<std::size_t>(next_ - memory_.get()); }
  void Truncate(std::size_t size) { next_ = memory_.get() + size; }
  void Reserve(std::size_t more) {
    if (static_cast<std::size_t>(end_ - next_) < more) Grow(more);
  }

  void Head(Major major, std::uint64_t argument) {
    const auto first = static_cast<unsigned>(major) << 5U;
    if (argument < cbor::kOneByte) return Put<0>(first + static_cast<unsigned>(argument), 0);
    if (argument <= UINT8_MAX) return Put<1>(first + cbor::kOneByte, argument);
    if (argument <= UINT16_MAX) return Put<2>(first + cbor::kOneByte + 1, argument);
    if (argument <= UINT32_MAX) return Put<4>(first + cbor::kOneByte + 2, argument);
    Put<8>(first + cbor::kOneByte + 3, argument);
  }

  void Unsigned(std::uint64_t value) { Head(Major::Unsigned, value); }
  void Signed(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    value < 0 ? Head(Major::Negative, ~bits) : Head(Major::Unsigned, bits);
  }
  void Array(std::size_t count) { Head(Major::Array, count); }
  void Bool(bool value) { Put<0>(value ? cbor::kTrue : cbor::kFalse, 0); }
  void Null() { Put<0>(cbor::kNull, 0); }

  // Processors differ in the NaN that they make, so there is only one.
  void Float(float value) {
    std::uint32_t bits = 0x7FC00000;
    if (value == value) std::memcpy(&bits, &value, sizeof bits);  // NOLINT(misc-redundant-expression)
    Put<4>(cbor::kFloat, bits);
  }
  void Double(double value) {
    std::uint64_t bits = 0x7FF8000000000000;
    if (value == value) std::memcpy(&bits, &value, sizeof bits);  // NOLINT(misc-redundant-expression)
    Put<8>(cbor::kDouble, bits);
  }

  /// As a byte string, unless it is UTF-8.
  void Text(std::string_view text) {
    Head(IsUtf8(text) ? Major::Text : Major::Bytes, text.size());
    Raw(text);
  }
  void Raw(std::string_view bytes) {
    Reserve(bytes.size());
    next_ += bytes.copy(next_, bytes.size());
  }

 private:
  template <unsigned kBytes>
  void Put(unsigned first, std::uint64_t argument) {
    Reserve(1 + kBytes);
    char* const at = next_;
    at[0] = static_cast<char>(first);
    if constexpr (kBytes != 0) PutBigEndian(at + 1, argument, std::make_index_sequence<kBytes>());
    next_ = at + 1 + kBytes;
  }
  template <std::size_t... kIndex>
  static void PutBigEndian(char* at, std::uint64_t argument, std::index_sequence<kIndex...> /*indices*/) {
    const char bytes[] = {static_cast<char>(argument >> (8 * (sizeof...(kIndex) - 1 - kIndex)))...};
    std::memcpy(at, bytes, sizeof bytes);
  }
  void Grow(std::size_t more);

  std::unique_ptr<char[]> memory_;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

/// After anything that is not what was asked for, it has failed, is at its end, and gives zeros.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  bool HasFailed() const { return hasFailed_; }
  /// Returns false.
  bool Fail() {
    hasFailed_ = true;
    next_ = end_;
    return false;
  }
  bool Require(bool condition) { return condition ? !hasFailed_ : Fail(); }

  const char* Position() const { return next_; }
  void MoveTo(const char* position) { next_ = hasFailed_ ? end_ : position; }
  std::size_t Left() const { return static_cast<std::size_t>(end_ - next_); }

  bool Is(Major major) const { return next_ != end_ && static_cast<Major>(First() >> 5U) == major; }
  bool IsText() const { return Is(Major::Text) || Is(Major::Bytes); }
  bool IsBool() const { return next_ != end_ && (First() == cbor::kTrue || First() == cbor::kFalse); }
  bool TakeNull() { return Take(cbor::kNull); }

  std::uint64_t Head(Major major) {
    if (next_ == end_) return Fail();
    const unsigned extra = First() - (static_cast<unsigned>(major) << 5U);
    ++next_;
    return extra < cbor::kOneByte ? extra : LongHead(extra);
  }

  std::uint64_t Unsigned() { return Head(Major::Unsigned); }
  std::size_t Below(std::size_t limit) {
    const std::uint64_t value = Unsigned();
    return value < limit ? static_cast<std::size_t>(value) : Fail();
  }
  /// Each item takes a byte, so no count is more than what is left.
  std::size_t Count(Major major) {
    const std::uint64_t count = Head(major);
    return count <= Left() ? static_cast<std::size_t>(count) : Fail();
  }
  std::size_t Array() { return Count(Major::Array); }
  bool ArrayOf(std::size_t count) { return Require(Array() == count); }

  bool Bool() { return Take(cbor::kTrue) || (!Take(cbor::kFalse) && Fail()); }
  std::string_view Text() {
    const std::size_t size = Count(Is(Major::Bytes) ? Major::Bytes : Major::Text);
    next_ += size;
    return {next_ - size, size};
  }

  /// A `bool` is 0 or 1.
  AnyNumber Number() {
    using Kind = AnyNumber::Kind;
    if (Is(Major::Unsigned)) return {Kind::Unsigned, Unsigned()};
    if (Is(Major::Negative)) return {Kind::Negative, Head(Major::Negative)};
    if (Take(cbor::kFloat)) return {Kind::Real, 0, static_cast<double>(As<float, std::uint32_t>())};
    if (Take(cbor::kDouble)) return {Kind::Real, 0, As<double, std::uint64_t>()};
    return {Kind::Unsigned, Bool() ? 1U : 0U};
  }
  double Real() {
    if (Take(cbor::kFloat)) return static_cast<double>(As<float, std::uint32_t>());
    return Require(Take(cbor::kDouble)) ? As<double, std::uint64_t>() : 0;
  }
  /// If the next item is a float or a double of that size, copies it there.
  bool TakeReal(std::size_t size, void* to) {
    const auto copy = [to](auto real) { return std::memcpy(to, &real, sizeof real) != nullptr; };
    if (size == sizeof(float)) return Take(cbor::kFloat) && copy(As<float, std::uint32_t>());
    return Take(cbor::kDouble) && copy(As<double, std::uint64_t>());
  }

  /// One item, however deep, with no recursion.
  void Skip();

 private:
  unsigned First() const { return static_cast<unsigned char>(*next_); }
  std::uint64_t LongHead(unsigned extra) {
    switch (extra) {
      case cbor::kOneByte: return BigEndian<1>();
      case cbor::kOneByte + 1: return BigEndian<2>();
      case cbor::kOneByte + 2: return BigEndian<4>();
      case cbor::kOneByte + 3: return BigEndian<8>();
      default: return Fail();
    }
  }
  bool Take(unsigned char first) {
    if (next_ == end_ || First() != first) return false;
    ++next_;
    return true;
  }

  template <unsigned kBytes>
  std::uint64_t BigEndian() {
    if (Left() < kBytes) return Fail();
    next_ += kBytes;
    return Join(next_ - kBytes, std::make_index_sequence<kBytes>());
  }
  template <std::size_t... kIndex>
  static std::uint64_t Join(const char* at, std::index_sequence<kIndex...> /*indices*/) {
    return (
        (std::uint64_t{static_cast<unsigned char>(at[kIndex])} << (8 * (sizeof...(kIndex) - 1 - kIndex))) |
        ...);
  }
  template <class Real, class Bits>
  Real As() {
    const auto bits = static_cast<Bits>(BigEndian<sizeof(Bits)>());
    Real value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }

  const char* next_;
  const char* end_;
  bool hasFailed_ = false;
};

}  // namespace mn::detail::save
