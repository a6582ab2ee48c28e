// Two names for one address may be two functions that the linker has merged, and a later build may part them.
// lowered only: native coroutines cannot be saved
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <cstdio>
#include <cstring>

int Heal() { return 1; }
int Hurt() { return 2; }

MN_GENERATOR MN_SAVEABLE mn::Enumerator<int> Calls(int (*action)()) { co_yield action(); }

int main() {
  mn::Names names;
  names.Add("heal", Heal);
  names.Add("mend", Heal);
  names.Add("hurt", Hurt);
  for (const auto action : {Heal, Hurt}) {
    mn::Enumerator<int> calls = Calls(action);
    try {
      mn::Load(calls, mn::Save(calls, names), names);
      calls.MoveNext();
      std::printf("%d\n", calls.Current());
    } catch (const mn::NotSaveable& error) {
      std::puts(std::strstr(error.what(), "/OPT:NOICF") ? "refused" : error.what());
    }
  }
}
