#pragma once

#include <movenext/movenext.hpp>

#include "world.hpp"

/// The whole fight, from the boss's entrance to its death.
mn::Routine<> Fight(World& world);
