// A save could not find these again by name.
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>

template <class T>
MN_GENERATOR MN_SAVEABLE mn::Enumerator<T> Once(T value) { co_yield value; }  // error: template

auto lambda = []() MN_GENERATOR MN_SAVEABLE -> mn::Routine<> { co_return; };  // error: lambda

MN_SAVEABLE int Ordinary() { return 1; }  // error: beside MN_GENERATOR
