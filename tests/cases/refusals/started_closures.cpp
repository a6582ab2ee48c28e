// StartCoroutine keeps a closure alive, but not what that refers to.
#include <movenext/movenext.hpp>
#include <string>

MN_GENERATOR mn::Routine<> Count(int& count) { co_yield nullptr; count++; }
MN_GENERATOR mn::Routine<> Show(int count) { co_yield mn::WaitForFrames(count); }

void Dangles(mn::Scheduler& scheduler, mn::OwnerId id) {
  int count = 0;
  scheduler.StartCoroutine([&]() MN_GENERATOR -> mn::Routine<> { co_yield nullptr; count++; });  // error: 'count'
  scheduler.StartCoroutine([place = &count]() MN_GENERATOR -> mn::Routine<> { co_yield nullptr; ++*place; });  // error: 'count'
  scheduler.StartCoroutine([&] { return Count(count); });  // error: 'count'
  scheduler[id].StartCoroutine(Count(count));  // error: 'count'
}

void Safe(mn::Scheduler& scheduler, int& outside) {
  int count = 0;
  auto named = [count, text = std::string("kept")]() mutable MN_GENERATOR -> mn::Routine<> { co_yield nullptr; count += int(text.size()); };
  scheduler.StartCoroutine(named);
  scheduler.StartCoroutine([&outside, count]() MN_GENERATOR -> mn::Routine<> { co_yield nullptr; outside += count; });
  scheduler.StartCoroutine([&] { return Show(count); });
}

int main() {}
