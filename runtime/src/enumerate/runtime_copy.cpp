#include "runtime_copy.hpp"

#include "movenext/detail/frames/quiet.hpp"

#if defined(MN_SHARED_RUNTIME)
#error "MN_SHARED_RUNTIME is for the users of the shared runtime, and not for building it"
#endif

namespace mn::detail {

MN_DETAIL_THREAD_LOCAL Run* currentRun = nullptr;

const RuntimeCopy kThisRuntime{[]() -> Run*& { return currentRun; }, []() -> bool& { return isQuiet; }};

}  // namespace mn::detail
