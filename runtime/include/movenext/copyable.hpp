// What decides whether a generator can be copied, and what is thrown when it cannot.
#pragma once

#include "errors.hpp"

namespace mn {

/// Thrown by a copy, a clone or a snapshot that would be wrong. It names the function and the local, and
/// nothing has been changed.
class MN_DETAIL_VISIBLE NotCopyable : public Error {
 public:
  using Error::Error;
};

/// The tool judges whether a local can be copied by its type's bases, fields and template arguments. To
/// overrule it, specialise this before the first generator that holds a `T`:
///
///     template <> struct mn::IsCopyable<Socket> : std::false_type {};
///
/// True makes copies use `T`'s copy constructor. Only a specialisation has a `value`.
template <class T>
struct IsCopyable {};

}  // namespace mn
