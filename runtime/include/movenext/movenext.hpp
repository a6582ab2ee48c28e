// All of movenext: generators, the scheduler, and what generated code needs.
#pragma once

#include "copyable.hpp"
#include "detail/generated/cursor.hpp"
#include "detail/generated/fold.hpp"
#include "detail/generated/naming.hpp"
#include "detail/generated/pack.hpp"
#include "detail/generated/storage.hpp"
#include "detail/generated/table.hpp"
#include "detail/generated/unbuilt_new.hpp"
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
#include "detail/native/native_generator.hpp"
#endif
