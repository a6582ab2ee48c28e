#pragma once

#include <string_view>

#include "error_info.hpp"

namespace mn {
namespace detail {
class Core;
}

struct ResumeInfo : CodePlace {
  std::string_view owner;  ///< Empty if it has no name. It is good only during the call.
};

/// Given to Scheduler::SetProfiler, hears of each resume of a routine. The calls nest, as a coroutine may
/// start another, and must not change the scheduler. It serves one scheduler at a time, and either may go
/// first.
class Profiler {
 public:
  Profiler() = default;
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  virtual ~Profiler() { Detach(); }

  virtual void Begin(const ResumeInfo& resume) noexcept = 0;
  virtual void End() noexcept = 0;

 private:
  friend class detail::Core;

  void Detach() noexcept;

  detail::Core* core_ = nullptr;
};

}  // namespace mn
