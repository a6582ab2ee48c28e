// All that a random function may use.
#pragma once

#include <tuple>

#include "allocator.hpp"
#include "operators.hpp"
#include "support.hpp"
#include "unwritten.hpp"
