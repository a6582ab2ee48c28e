// Marks on functions that are no generators, and Machines that nothing defines.
#include <movenext/movenext.hpp>

MN_GENERATOR mn::Routine<> Real() { co_return; }

MN_GENERATOR mn::Enumerator<int> Empty() {}  // error: write co_return
MN_GENERATOR mn::Routine<> Sometimes(bool flag) { if (flag) return Real(); }  // error: co_return
MN_GENERATOR mn::Routine<> Handler() { try { return Real(); } catch (...) {} }  // error: co_return
MN_GENERATOR mn::Routine<> InnerOnly() { [] () MN_GENERATOR -> mn::Routine<> { co_return; }; }  // error: co_return
struct Door { MN_GENERATOR virtual mn::Routine<> Open() {} };  // error: co_return
auto lambda = []() MN_GENERATOR -> mn::Routine<> {};  // error: co_return
template <class T> MN_GENERATOR mn::Enumerator<T> Unused() {}  // error: co_return
template <class T> MN_GENERATOR mn::Routine<> Chosen() { if constexpr (sizeof(T) == 1) return Real(); }  // error: co_return
auto chosen = Chosen<int>();

MN_GENERATOR int Number() { return 1; }  // error: not 'int'
MN_GENERATOR void Nothing() {}  // error: not 'void'
MN_GENERATOR void Declared();  // error: not 'void'
template <class T> MN_GENERATOR T Any() { return T(); }  // error: not 'char'
auto any = Any<char>();

MN_GENERATOR mn::Machine<int> Missing();
template <class T> MN_GENERATOR mn::Machine<T> MissingTemplate(T);
template <class T> struct Box { mn::Machine<T> Items(); };
template <class T> void Use(T value) {
  Missing().MoveNext();  // error: never defined
  MissingTemplate(value).MoveNext();  // error: never defined
  Box<T>().Items().MoveNext();  // error: never defined
}
template void Use(int);
