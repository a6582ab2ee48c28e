// A DLL, which has a copy of the runtime of its own.
#pragma once

#include <movenext/movenext.hpp>

#if defined(numbers_EXPORTS)
#define NUMBERS_API __declspec(dllexport)
#else
#define NUMBERS_API
#endif

NUMBERS_API mn::Enumerator<int> Squares(int count);
NUMBERS_API mn::Routine<> Idle();
