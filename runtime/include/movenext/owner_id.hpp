#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "detail/frames/types.hpp"

namespace mn {
namespace detail {
class Owners;
}

/// Names an owner that lives in the scheduler: see Scheduler::CreateOwner. It is plain data, and a default
/// one names none.
class OwnerId {
 public:
  /// Its bits, which are 0 only for a default id.
  constexpr std::uint64_t Value() const noexcept { return (std::uint64_t{serial_} << 32U) | row_; }
  constexpr explicit operator bool() const noexcept { return serial_ != 0; }

  friend constexpr bool operator==(OwnerId a, OwnerId b) noexcept { return a.Value() == b.Value(); }
  friend constexpr bool operator!=(OwnerId a, OwnerId b) noexcept { return a.Value() != b.Value(); }
  friend constexpr bool operator<(OwnerId a, OwnerId b) noexcept { return a.Value() < b.Value(); }
  friend constexpr bool operator>(OwnerId a, OwnerId b) noexcept { return a.Value() > b.Value(); }
  friend constexpr bool operator<=(OwnerId a, OwnerId b) noexcept { return a.Value() <= b.Value(); }
  friend constexpr bool operator>=(OwnerId a, OwnerId b) noexcept { return a.Value() >= b.Value(); }

 private:
  friend class detail::Owners;
  friend struct detail::SaveAccess;

  std::uint32_t row_ = 0;
  std::uint32_t serial_ = 0;
};

namespace detail {
template <class Facts>
struct Row<OwnerId, Facts> : RowOfValue<OwnerId> {};
}  // namespace detail

}  // namespace mn

template <>
struct std::hash<mn::OwnerId> {
  std::size_t operator()(mn::OwnerId id) const noexcept {
    return static_cast<std::size_t>(id.Value() ^ (id.Value() >> 32U));
  }
};
