// A program whose shared libraries each link the static runtime has several copies of it, each with its own
// idea of what is running. What one copy made is marked with that copy, so that another can refuse it.
#pragma once

#include "config.hpp"

namespace mn::detail {

struct RuntimeCopy;

/// Its address tells the copy that this code is linked with from any other.
MN_DETAIL_VISIBLE extern const RuntimeCopy kThisRuntime;

/// What things are marked with. An address in a DLL is no constant, but a process has only one such DLL.
inline constexpr const RuntimeCopy* kRuntimeMark = MN_DETAIL_DLL ? nullptr : &kThisRuntime;

inline constexpr char kOtherRuntime[] =
    "two copies of the movenext runtime have met: link the program and all its shared libraries with the "
    "shared one (in CMake, set MOVENEXT_SHARED_RUNTIME in each project)";

}  // namespace mn::detail
