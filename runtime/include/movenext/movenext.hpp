// All of movenext: generators, the scheduler, and what generated code needs.
#pragma once

#include "copyable.hpp"
#include "detail/cursor.hpp"
#include "detail/naming.hpp"
#include "detail/pack.hpp"
#include "detail/storage.hpp"
#include "detail/unbuilt_new.hpp"
#include "elements_of.hpp"
#include "enumerable.hpp"
#include "enumerator.hpp"
#include "errors.hpp"
#include "finally.hpp"
#include "machine.hpp"
#include "mark.hpp"
#include "scene.hpp"
#include "scheduler.hpp"

#if defined(MN_PARSE_ONLY)
#include "detail/parse_only.hpp"
#elif MN_DETAIL_NATIVE
#include "detail/native_generator.hpp"
#endif
