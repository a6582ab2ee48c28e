#include "driver/failure.hpp"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"

namespace mn::tool {
namespace {

std::string WithLocationAndCaret(llvm::StringRef fileName, llvm::StringRef text, unsigned offset,
                                 const std::string& message) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, fileName, false), {});
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  sources.PrintMessage(stream, llvm::SMLoc::getFromPointer(text.data() + offset), llvm::SourceMgr::DK_Error,
                       message);
  return printed;
}

}  // namespace

SourceError::SourceError(llvm::StringRef fileName, llvm::StringRef text, unsigned offset,
                         const std::string& message)
    : std::runtime_error(WithLocationAndCaret(fileName, text, offset, message)) {}

}  // namespace mn::tool
