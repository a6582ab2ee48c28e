#include "graves.hpp"

#include <functional>
#include <unordered_map>
#include <utility>

#include "../enumerate/pool_allocator.hpp"
#include "movenext/detail/block.hpp"
#include "spin_lock.hpp"

namespace mn::detail {
namespace {

struct Plot {
  std::size_t graves = 0;
  Ground ground = Ground::Unmarked;
};

using Plots = std::unordered_map<const void*, Plot, std::hash<const void*>, std::equal_to<>,
                                 PoolAllocator<std::pair<const void* const, Plot>>>;

std::atomic<bool> isLocked{false};
std::atomic<Plots*> plots{nullptr};  // Null while there are no graves.

template <class Visit>
void WithPlot(const void* address, Visit visit) {
  if (plots.load(std::memory_order_relaxed) == nullptr) return;
  const SpinLock lock(isLocked);
  Plots* const all = plots.load(std::memory_order_relaxed);
  if (all == nullptr) return;
  if (const auto found = all->find(address); found != all->end()) visit(found->second);
}

struct Grave : Counted {
  explicit Grave(const void* place) : Counted{&Destroy}, address(place) {}

  static void Destroy(Counted& self) noexcept {
    auto& grave = static_cast<Grave&>(self);
    const SpinLock lock(isLocked);
    if (Plots* const all = plots.load(std::memory_order_relaxed)) {
      if (grave.isCounted && --all->find(grave.address)->second.graves == 0) all->erase(grave.address);
      if (all->empty()) DeletePooled(plots.exchange(nullptr, std::memory_order_relaxed));
    }
    DeletePooled(&grave);
  }

  const void* address;
  bool isCounted = false;
};

}  // namespace

CountedRef DigGrave(const void* address, Ground ground) {
  CountedRef grave(NewPooled<Grave>(address));
  const SpinLock lock(isLocked);
  if (plots.load(std::memory_order_relaxed) == nullptr)
    plots.store(NewPooled<Plots>(), std::memory_order_relaxed);
  Plot& plot = (*plots.load(std::memory_order_relaxed))[address];
  plot = {plot.graves + 1, ground};
  grave.As<Grave>().isCounted = true;
  return grave;
}

Ground GroundAt(const void* address) {
  Ground ground = Ground::Unmarked;
  WithPlot(address, [&](const Plot& plot) { ground = plot.ground; });
  return ground;
}

const void* AddressOfGrave(const CountedRef& grave) { return grave ? grave.As<Grave>().address : nullptr; }

void SetGround(const void* address, Ground ground) {
  WithPlot(address, [&](Plot& plot) { plot.ground = ground; });
}

}  // namespace mn::detail
