#include <movenext/movenext.hpp>

int& Score();
MN_GENERATOR mn::Enumerator<int> Scores() {
  int& score = Score();
  co_yield score;
  co_yield ++score;
}
