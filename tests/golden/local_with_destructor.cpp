#include <movenext/movenext.hpp>

struct Lock {
  Lock();
  ~Lock();
};
MN_GENERATOR mn::Enumerator<int> Locked() {
  Lock lock;
  co_yield 1;
}
