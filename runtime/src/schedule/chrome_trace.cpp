#include "movenext/chrome_trace.hpp"

#include <chrono>
#include <string_view>

#include "../enumerate/utf8.hpp"

namespace mn {
namespace {

std::int64_t Nanoseconds() {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

void WriteMember(std::FILE* file, const char* before, std::string_view text) {
  std::fputs(before, file);
  std::fputc('"', file);
  while (!text.empty()) {
    const std::size_t length = detail::LengthOfCharacter(text);
    const auto first = static_cast<unsigned char>(text[0]);
    if (length == 0 || first < ' ' || first == '"' || first == '\\') {
      std::fprintf(file, "\\u%04x", length == 0 ? 0xFFFDU : first);
    } else {
      std::fwrite(text.data(), 1, length, file);
    }
    text.remove_prefix(length != 0 ? length : 1);
  }
  std::fputc('"', file);
}

}  // namespace

bool ChromeTrace::Open(const char* path) noexcept {
  file_ = std::fopen(path, "wb");
  if (file_ != nullptr) std::fputs("{\"traceEvents\":[", file_);
  opened_ = Nanoseconds();
  return file_ != nullptr;
}

bool ChromeTrace::Close() noexcept {
  if (file_ == nullptr) return !hasFailed_;
  std::fputs("\n]}\n", file_);
  const bool hasLostSome = std::ferror(file_) != 0;
  hasFailed_ = std::fclose(file_) != 0 || hasLostSome;
  file_ = nullptr;
  return !hasFailed_;
}

// In integers, which no locale prints with a comma.
void ChromeTrace::BeginEvent(char phase) noexcept {
  const long long since = Nanoseconds() - opened_;
  std::fprintf(file_, "%s\n{\"ph\":\"%c\",\"pid\":1,\"tid\":1,\"ts\":%lld.%03lld", isEmpty_ ? "" : ",", phase,
               since / 1000, since % 1000);
  isEmpty_ = false;
}

void ChromeTrace::Begin(const ResumeInfo& resume) noexcept {
  if (file_ == nullptr) return;
  BeginEvent('B');
  WriteMember(file_, R"(,"name":)", resume.function);
  WriteMember(file_, R"(,"args":{"owner":)", resume.owner);
  WriteMember(file_, R"(,"file":)", resume.file);
  std::fprintf(file_, R"(,"line":%d}})", resume.line);
}

void ChromeTrace::End() noexcept {
  if (file_ == nullptr) return;
  BeginEvent('E');
  std::fputc('}', file_);
}

}  // namespace mn
