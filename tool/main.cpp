#include <string>
#include <vector>

#include "driver/driver.hpp"
#include "llvm/Support/InitLLVM.h"

int main(int argc, char** argv) {
  const llvm::InitLLVM llvmLifetime(argc, argv);
  return mn::tool::RunTool(argv[0], std::vector<std::string>(argv + 1, argv + argc));
}
