#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

#include "errors.hpp"
#include "profiler.hpp"

namespace mn {

/// A profiler that writes a JSON file for Perfetto or chrome://tracing, with a slice for each resume. The
/// file is whole once this has been closed or destroyed.
class ChromeTrace final : public Profiler {
 public:
  /// Throws mn::Error if the file cannot be made.
  explicit ChromeTrace(const std::string& path) {
    if (!Open(path.c_str())) detail::Throw<Error>("cannot write the trace '", path.c_str(), "'");
  }
  ~ChromeTrace() override { Close(); }

  /// Ends the file. False if any of it could not be written.
  bool Close() noexcept;

  void Begin(const ResumeInfo& resume) noexcept override;
  void End() noexcept override;

 private:
  bool Open(const char* path) noexcept;
  void BeginEvent(char phase) noexcept;

  std::FILE* file_ = nullptr;
  std::int64_t opened_ = 0;  // In nanoseconds.
  bool isEmpty_ = true;
  bool hasFailed_ = false;
};

}  // namespace mn
