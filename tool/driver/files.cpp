#include "driver/files.hpp"

#include <fmt/core.h>

#include "driver/failure.hpp"
#include "driver/paths.hpp"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace mn::tool {
namespace {

std::error_code WriteAndFlush(llvm::raw_fd_ostream& stream, const std::string& text) {
  stream << text;
  stream.flush();
  const std::error_code error = stream.error();
  stream.clear_error();  // Or its destructor ends the program.
  return error;
}

}  // namespace

void ThrowCannotWrite(const std::string& path, const std::string& reason) {
  throw WrongCall(fmt::format("cannot write '{}': {}", path, reason));
}

bool IsStream(const std::string& path) {
  return path == "-" || IsDeviceOrPipe(path) || llvm::StringRef(path).starts_with("/dev/std") ||
         llvm::StringRef(path).starts_with("/dev/fd/");
}

void RemoveIfPossible(const std::string& path) {
  if (!path.empty() && !IsStream(path)) std::ignore = llvm::sys::fs::remove(path);
}

std::string ReadWholeFile(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) throw WrongCall(fmt::format("cannot read '{}': {}", path, buffer.getError().message()));
  return (*buffer)->getBuffer().str();
}

void WriteAtomically(const std::string& path, const std::string& text) {
  if (IsStream(path)) {
    std::error_code error;
    llvm::raw_fd_ostream stream(path, error);
    if (!error) error = WriteAndFlush(stream, text);
    if (error) ThrowCannotWrite(path, error.message());
    return;
  }
  // LLVM's TempFile would take a % anywhere in the path for a pattern.
  const std::string temporary = fmt::format("{}.{}.tmp", path, llvm::sys::Process::getProcessId());
  std::error_code error;
  {
    llvm::raw_fd_ostream stream(temporary, error);
    if (!error) error = WriteAndFlush(stream, text);
  }
  if (!error) error = llvm::sys::fs::rename(temporary, path);
  if (error) {
    RemoveIfPossible(temporary);
    ThrowCannotWrite(path, error.message());
  }
}

void AppendToFile(const std::string& path, const std::string& text) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error, llvm::sys::fs::OF_Append);
  stream.SetUnbuffered();
  if (!error) error = WriteAndFlush(stream, text);
  if (error) ThrowCannotWrite(path, error.message());
}

}  // namespace mn::tool
