#include <movenext/movenext.hpp>

MN_GENERATOR mn::Enumerator<char> Spell(int n) {
  switch (n) {
    case 0:
      co_yield 'z';
      break;
    default:
      co_yield 'n';
  }
}
