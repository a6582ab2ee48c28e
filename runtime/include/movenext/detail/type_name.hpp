// The names of types, at compile time and without RTTI.
#pragma once

#include <cstddef>
#include <string_view>

namespace mn::detail {

/// Ends in "T = name]".
template <class T>
constexpr auto SignatureWith() {
  return std::string_view(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__ - 1);
}

inline constexpr std::size_t kSignaturePrefix = SignatureWith<int>().size() - (sizeof "int]" - 1);

template <class T>
constexpr std::string_view TypeName() {
  constexpr std::string_view kSignature = SignatureWith<T>();
  return {kSignature.data() + kSignaturePrefix, kSignature.size() - kSignaturePrefix - 1};
}

constexpr bool IsInIdentifier(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80;
}

/// "Box" for "game::Box<int>". It is empty for a closure or an unnamed class.
constexpr std::string_view IdentifierIn(std::string_view name) {
  const char* const first = name.data();
  const char* end = first + name.size();
  for (int depth = 0; end != first && (depth > 0 || end[-1] == '>'); --end) {
    depth += end[-1] == '>' ? 1 : end[-1] == '<' ? -1 : 0;
  }
  const char* begin = end;
  while (begin != first && IsInIdentifier(begin[-1])) --begin;
  return {begin, static_cast<std::size_t>(end - begin)};
}

template <class T>
inline constexpr std::string_view kIdentifierOf = IdentifierIn(TypeName<T>());

/// Tells the standard library's classes from look-alikes without including their headers.
template <class T>
inline constexpr bool kIsStandard =
    TypeName<T>().substr(0, 5) == "std::" || TypeName<T>().substr(0, 11) == "__gnu_cxx::";

}  // namespace mn::detail
