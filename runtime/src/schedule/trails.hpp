#pragma once

#include "out_of_memory.hpp"
#include "table.hpp"

namespace mn::detail {

/// The routines that exceptions have left so far. A trail is known by its outermost row.
class Trails {
 public:
  struct Step {
    Index function;
    int state;
    Index inner;
  };
  using Saved = SavedRows<Step>;

  const Step& operator[](Index row) const { return steps_[row]; }

  /// With no memory, the trail just lacks this step.
  void Extend(Index& trail, Index function, int state) {
    Fits([&] { trail = steps_.Add({function, state, trail}); });
  }
  void Drop(Index& trail) {
    for (; trail != kNone; trail = steps_[trail].inner) steps_.Remove(trail);
  }

  void Save(Saved& saved) const { steps_.Save(saved); }
  void Restore(const Saved& saved) { steps_.Restore(saved); }

 private:
  Table<Step, 16> steps_;
};

}  // namespace mn::detail
