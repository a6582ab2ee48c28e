#include "runtime_copy.hpp"

#include "movenext/detail/frames/quiet.hpp"

#if defined(MN_SHARED_RUNTIME)
#error "MN_SHARED_RUNTIME is for the users of the shared runtime, and not for building it"
#endif

namespace mn::detail {

MN_DETAIL_DEFINE_PER_THREAD(Run*, CurrentRun);
#if MN_DETAIL_DLL
MN_DETAIL_DEFINE_PER_THREAD(bool, IsQuiet);
#endif

const RuntimeCopy kThisRuntime{kRuntimeMark, []() -> Run*& { return CurrentRun(); },
                               []() -> bool& { return IsQuiet(); }};

}  // namespace mn::detail
