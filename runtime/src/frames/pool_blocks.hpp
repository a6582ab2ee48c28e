#pragma once

#include "movenext/detail/frames/copier.hpp"
#include "movenext/detail/pool.hpp"

namespace mn::detail {

inline constexpr BlockSource kPoolBlocks{&AllocateBlock, &FreeBlock};

}  // namespace mn::detail
