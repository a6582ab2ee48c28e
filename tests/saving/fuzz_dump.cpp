// A libFuzzer target. fuzz.py builds and runs it.
#include <cstdlib>

#include "llvm/Support/JSON.h"
#include "saves/dump.hpp"
#include "tampering.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
  const std::vector<std::byte> bytes = Resealed({data, data + size});
  std::string text;
  llvm::raw_string_ostream stream(text);
  const bool isRead = mn::tool::DumpSave({reinterpret_cast<const char*>(bytes.data()), size}, stream).empty();
  if (isRead ? llvm::errorToBool(llvm::json::parse(text).takeError()) : !text.empty()) std::abort();
  return 0;
}
