// std: c++20
// A member left out of the list must be initialised before the await, although its function is constexpr.
#include <movenext/movenext.hpp>
#include <cstdio>

int nextId = 0;
constexpr int Take(int* counter) { return ++*counter; }
constexpr int* kIds = &nextId;

struct Order { int id = Take(kIds); int price; };

MN_GENERATOR mn::Routine<int> Haggle() {
  co_yield nullptr;
  co_return 10 * Take(kIds);
}

MN_GENERATOR mn::Routine<> Buy() {
  Order order{.price = co_await Haggle()};  // error: leave out a member
  std::printf("id %d, price %d\n", order.id, order.price);
}

int main() {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(Buy());
  scheduler.Tick(0.25);
}
