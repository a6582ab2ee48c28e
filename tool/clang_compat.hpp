// Every difference between the supported versions of Clang's libraries, 19 to 22.
#pragma once

#include "clang/Basic/Version.h"

namespace mn::tool {}  // namespace mn::tool
