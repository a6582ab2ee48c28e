// Every difference between the supported versions of Clang's libraries, 19 to 22.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/Version.h"
#include "llvm/Option/OptTable.h"

#if CLANG_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
#else
#include "clang/Driver/Options.h"
#endif

namespace mn::tool {

#if CLANG_VERSION_MAJOR >= 22
namespace driver_options = clang::options;
inline const llvm::opt::OptTable& DriverOptionTable() { return clang::getDriverOptTable(); }
#else
namespace driver_options = clang::driver::options;
inline const llvm::opt::OptTable& DriverOptionTable() { return clang::driver::getDriverOptTable(); }
#endif

struct SilentDiagnostics {
  clang::IgnoringDiagConsumer consumer;
#if CLANG_VERSION_MAJOR >= 21
  clang::DiagnosticOptions options;
#else
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options{new clang::DiagnosticOptions};
#endif
  clang::DiagnosticsEngine engine{llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), options, &consumer,
                                  false};
};

}  // namespace mn::tool
