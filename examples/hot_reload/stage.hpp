// What the host and its scripts share.
#pragma once

#include <movenext/movenext.hpp>
#include <string>

struct Stage {
  std::string caption;
};

extern "C" [[gnu::visibility("default")]] void StartScripts(mn::Scheduler& scheduler, Stage& stage);
