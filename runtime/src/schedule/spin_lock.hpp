#pragma once

#include <atomic>

namespace mn::detail {

/// For a few instructions that threads seldom contend for. A target with no threads has no std::mutex.
class SpinLock {
 public:
  explicit SpinLock(std::atomic<bool>& isLocked) : isLocked_(isLocked) {
    while (isLocked_.exchange(true, std::memory_order_acquire)) {
    }
  }
  SpinLock(const SpinLock&) = delete;
  SpinLock& operator=(const SpinLock&) = delete;
  ~SpinLock() { isLocked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& isLocked_;
};

// A list through the `previous` and `next` pointers of its members.

template <class Member>
void PushFront(Member*& first, Member& member) {
  member.previous = nullptr;
  member.next = first;
  if (first != nullptr) first->previous = &member;
  first = &member;
}

template <class Member>
void Unlink(Member*& first, Member& member) {
  (member.previous != nullptr ? member.previous->next : first) = member.next;
  if (member.next != nullptr) member.next->previous = member.previous;
}

}  // namespace mn::detail
