// A DLL of scripts, which shares the runtime with its host.
#pragma once

#include <movenext/movenext.hpp>

#if defined(numbers_EXPORTS)
#define NUMBERS_API __declspec(dllexport)
#else
#define NUMBERS_API
#endif

NUMBERS_API mn::Enumerator<int> Squares(int count);
NUMBERS_API mn::Routine<> Count(int& ticks);
