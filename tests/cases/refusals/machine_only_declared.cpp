// The file has no mark and no keyword, and is checked all the same.
#include <movenext/movenext.hpp>

static mn::Machine<int> Missing();
int main() { return Missing().MoveNext(); }  // error: never defined
