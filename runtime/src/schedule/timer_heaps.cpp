#include "timer_heaps.hpp"

#include <utility>

namespace mn::detail {

Index TimerHeaps::Add(Index& top, Index heap, Timer timer) {
  const Index row = nodes_.Add({timer, heap, kNone, kNone, kNone});
  top = Meld(top, row);
  return row;
}

Timer TimerHeaps::Remove(Index& top, Index row) {
  const Node node = nodes_[row];
  if (row == top) {
    top = kNone;
  } else {
    Node& before = nodes_[node.before];
    (before.child == row ? before.child : before.sibling) = node.sibling;
    if (node.sibling != kNone) nodes_[node.sibling].before = node.before;
  }
  top = Meld(top, MeldSiblings(node.child));
  nodes_.Remove(row);
  return node.timer;
}

// The links of a top to what is beside and above it mean nothing.
Index TimerHeaps::Meld(Index first, Index second) {
  if (first == kNone || second == kNone) return first != kNone ? first : second;
  if (KeyOf(second) < KeyOf(first)) std::swap(first, second);
  const Index eldest = std::exchange(nodes_[first].child, second);
  nodes_[second].sibling = eldest;
  nodes_[second].before = first;
  if (eldest != kNone) nodes_[eldest].before = second;
  return first;
}

// In pairs from the left, and then the pairs from the right.
Index TimerHeaps::MeldSiblings(Index first) {
  Index pairs = kNone;
  while (first != kNone) {
    const Index second = nodes_[first].sibling;
    const Index rest = second != kNone ? nodes_[second].sibling : kNone;
    const Index pair = Meld(first, second);
    nodes_[pair].sibling = std::exchange(pairs, pair);
    first = rest;
  }
  Index top = kNone;
  while (pairs != kNone) top = Meld(top, std::exchange(pairs, nodes_[pairs].sibling));
  return top;
}

}  // namespace mn::detail
