#include "harness.hpp"
#include "numbers.hpp"

namespace bench {
namespace {

/// A recursive C++20 generator whose root resumes the innermost coroutine directly, as std::generator does.
class Recursive {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct promise_type : LeanPromise<Pooled> {
    Recursive get_return_object() { return Recursive(innermost = Handle::from_promise(*this)); }
    std::suspend_always yield_value(int value) noexcept {
      root->current = value;
      return {};
    }
    std::suspend_always yield_value(Recursive&& child) noexcept {
      child.handle_.promise().root = root;
      child.handle_.promise().parent = std::exchange(root->innermost, child.handle_);
      return {};
    }

    promise_type* root = this;
    Handle innermost, parent;
    int current = 0;
  };

  Recursive(Recursive&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Recursive() {
    if (handle_) handle_.destroy();
  }

  bool MoveNext() {
    promise_type& root = handle_.promise();
    for (;;) {
      const Handle resumed = root.innermost;
      resumed.resume();
      if (resumed.done()) {
        if (resumed == handle_) return false;
        root.innermost = resumed.promise().parent;
      } else if (root.innermost == resumed) {
        return true;
      }
    }
  }
  int Current() const { return handle_.promise().current; }

 private:
  explicit Recursive(Handle handle) : handle_(handle) {}

  Handle handle_;
};

MN_GENERATOR mn::Enumerator<int> EnumeratorNested(int depth, int count) {
  if (depth > 0) {
    co_yield mn::ElementsOf(EnumeratorNested(depth - 1, count));
    co_return;
  }
  for (int index = 0; index < count; index++) co_yield index ^ (index >> 3);
}

Recursive CoroutineNested(int depth, int count) {
  if (depth > 0) {
    co_yield CoroutineNested(depth - 1, count);
    co_return;
  }
  for (int index = 0; index < count; index++) co_yield index ^ (index >> 3);
}

// A walk of a whole binary tree, in which a child begins and ends for each element.
MN_GENERATOR mn::Enumerator<int> EnumeratorWalk(int node, int count) {
  if (2 * node <= count) co_yield mn::ElementsOf(EnumeratorWalk(2 * node, count));
  co_yield node;
  if (2 * node < count) co_yield mn::ElementsOf(EnumeratorWalk((2 * node) + 1, count));
}

Recursive CoroutineWalk(int node, int count) {
  if (2 * node <= count) co_yield CoroutineWalk(2 * node, count);
  co_yield node;
  if (2 * node < count) co_yield CoroutineWalk((2 * node) + 1, count);
}

void MeasureDepth(int depth, const std::string& spelled) {
  constexpr int kCount = 200'000;
  Time({"elements_of_" + std::to_string(depth), "Pull through ElementsOf at depth " + spelled, "ns", {1}},
       kCount,
       {{"movenext", [=] { return SumOf(Opaque(&EnumeratorNested)(depth, kCount)); }},
        {"C++20, recursive, pooled", [=] { return SumOf(Opaque(&CoroutineNested)(depth, kCount)); }}});
}

}  // namespace

void MeasureRows() {
  MeasureDepth(1, "1");
  MeasureDepth(1'000, "1,000");
  constexpr int kNodes = 65'535;
  Time({"elements_of_tree", "Walk a binary tree through ElementsOf", "ns", {1}}, kNodes,
       {{"movenext", [] { return SumOf(Opaque(&EnumeratorWalk)(1, kNodes)); }},
        {"C++20, recursive, pooled", [] { return SumOf(Opaque(&CoroutineWalk)(1, kNodes)); }}});
}

}  // namespace bench
