// The compiled part of saving. It hands its errors back, for these headers to throw.
#pragma once

#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "../../load_options.hpp"
#include "../../names.hpp"

namespace mn::detail::save {

struct Bytes {
  const std::byte* first;
  std::size_t size;
};

/// The exceptions that a save can hold: those whose class and message are all that there is to them.
struct Failures {
  /// False if it is not one of them.
  bool (*describe)(const std::exception_ptr& error, std::string& type, std::string& message);
  /// Null if `type` is not.
  std::exception_ptr (*make)(std::string_view type, const std::string& message);
};

struct Outcome {
  enum class Kind : std::uint8_t { Done, Refused, WrongTime };

  Kind kind = Kind::Done;
  std::string message;
};

Outcome SaveScheduler(Core& core, const Names& names, const Failures& failures,
                      std::vector<std::byte>& bytes);
Outcome LoadScheduler(Core& core, Bytes bytes, const Names& names, const LoadOptions& options,
                      const Failures& failures, LoadReport& report);
Outcome SaveGenerator(const TypeRow& type, const void* generator, const Names& names,
                      std::vector<std::byte>& bytes);
/// Builds it at `at`.
Outcome LoadGenerator(const TypeRow& type, void* at, Bytes bytes, const Names& names,
                      const LoadOptions& options);
std::uint64_t HashOf(Bytes bytes);
bool HasTables();

inline namespace MN_DETAIL_EXCEPTION_MODE {

/// Calls `visit(name, tag)` on each class, until that gives true.
template <class Visit>
bool AnyPlainException(Visit visit) {
  return visit("mn::Error", TypeTag<Error>()) || visit("mn::InvalidOperation", TypeTag<InvalidOperation>()) ||
         visit("mn::NotSupported", TypeTag<NotSupported>()) ||
         visit("mn::LockTimeout", TypeTag<LockTimeout>()) ||
         visit("mn::CoroutineStopped", TypeTag<CoroutineStopped>()) ||
         visit("std::runtime_error", TypeTag<std::runtime_error>()) ||
         visit("std::logic_error", TypeTag<std::logic_error>()) ||
         visit("std::out_of_range", TypeTag<std::out_of_range>()) ||
         visit("std::invalid_argument", TypeTag<std::invalid_argument>());
}

inline bool DescribeFailure([[maybe_unused]] const std::exception_ptr& error,
                            [[maybe_unused]] std::string& type, [[maybe_unused]] std::string& message) {
#if MN_DETAIL_EXCEPTIONS && defined(__cpp_rtti)
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& exception) {
    message = exception.what();
    return save::AnyPlainException([&](const char* name, auto tag) {
      type = name;
      return typeid(exception) == typeid(typename decltype(tag)::Type);
    });
  } catch (...) {
    return false;
  }
#else
  return false;
#endif
}

inline std::exception_ptr MakeFailure([[maybe_unused]] std::string_view type,
                                      [[maybe_unused]] const std::string& message) {
  std::exception_ptr made;
#if MN_DETAIL_EXCEPTIONS
  save::AnyPlainException([&](const char* name, auto tag) {
    if (type == name) made = std::make_exception_ptr(typename decltype(tag)::Type(message.c_str()));
    return type == name;
  });
#endif
  return made;
}

template <class Refusal>
void ThrowUnlessDone(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::WrongTime) Throw<InvalidOperation>(outcome.message.c_str());
  if (outcome.kind == Outcome::Kind::Refused) Throw<Refusal>(outcome.message.c_str());
}

/// A lowered C++20 program looks the same to the preprocessor, but has tables.
inline void RequireLowering() {
  if (MN_DETAIL_NATIVE != 0 && !HasTables())
    Throw<NotSupported>("the compiler's own coroutines cannot be saved or loaded; lower them with movenext");
}

}  // namespace MN_DETAIL_EXCEPTION_MODE

template <class Range>
Bytes BytesOf(const Range& range) {
  static_assert(sizeof(*std::data(range)) == 1, "a save is a range of bytes");
  return {reinterpret_cast<const std::byte*>(std::data(range)), std::size(range)};
}

template <class T>
constexpr TypeRow RowOfGenerator(const mn::Enumerator<T>& /*generator*/) {
  return rows::ChildEnumerator<mn::Enumerator<T>>("mn::Enumerator");
}
/// What the tool sees, and native mode.
template <class T>
constexpr TypeRow RowOfGenerator(const mn::Machine<T>& /*generator*/) {
  return {};
}
template <class T, class Frame>
constexpr TypeRow RowOfGenerator(const MachineOf<T, Frame>& /*generator*/) {
  return rows::ChildMachine<MachineOf<T, Frame>>("mn::Machine");
}

}  // namespace mn::detail::save
