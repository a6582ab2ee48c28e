#include "movenext/detail/pool.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

// Bare metal is ELF too, but has no sanitizer and no posix_memalign.
#if defined(__ELF__) && defined(__unix__)
#define MN_DETAIL_MAY_BE_SANITIZED
// Both sanitizers define this. Asking at run time lets one build of the library serve every program.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" __attribute__((weak)) void __lsan_do_leak_check();
#endif

namespace mn::detail {

MN_DETAIL_DEFINE_PER_THREAD(FreeListArray, FreeLists);

namespace {

#ifdef MN_DETAIL_MAY_BE_SANITIZED
bool IsSanitized() { return &__lsan_do_leak_check != nullptr; }
#else
bool IsSanitized() { return false; }
#endif

constexpr std::size_t BlockSize(std::size_t sizeClass) {
  return sizeClass < kFineSizeClasses ? (sizeClass + 1) * kBlockGrain
                                      : kLargestFineBlock << (sizeClass - kFineSizeClasses + 1);
}

constexpr std::size_t BatchLength(std::size_t sizeClass) {
  constexpr std::size_t kBatchBytes = 16384;
  return std::clamp<std::size_t>(kBatchBytes / BlockSize(sizeClass), 1, 256);
}

// Room for two batches, so that a thread hovering at a batch's edge does not trade on every call.
constexpr std::size_t ListCapacity(std::size_t sizeClass) { return 2 * BatchLength(sizeClass); }

#if defined(__GLIBCXX__) && !defined(_GLIBCXX_HAS_GTHREADS)
/// A library that was built without threads, as for bare metal, has no std::mutex.
struct Mutex {
  void lock() {}
  void unlock() {}
};
#else
using Mutex = std::mutex;
#endif

/// Chains of unused blocks that any thread may take.
class Depot {
 public:
  /// Never destroyed, because blocks are freed during static destruction.
  static Depot& Get() {
    alignas(Depot) static unsigned char storage[sizeof(Depot)];
    static auto* const depot = ::new (storage) Depot;
    return *depot;
  }

  void Give(std::size_t sizeClass, UnusedBlock* chain) {
    const std::lock_guard lock(mutex_);
    UnusedBlock* rest = chain->next;
    batches_[sizeClass] = ::new (chain) Batch{rest, batches_[sizeClass]};
  }

  UnusedBlock* Take(std::size_t sizeClass) {
    const std::lock_guard lock(mutex_);
    Batch* batch = batches_[sizeClass];
    if (batch == nullptr) return nullptr;
    batches_[sizeClass] = batch->next;
    UnusedBlock* rest = batch->rest;
    return ::new (batch) UnusedBlock{rest};
  }

 private:
  /// Lives in the first block of its chain.
  struct Batch {
    UnusedBlock* rest;
    Batch* next;
  };

  Mutex mutex_;
  Batch* batches_[kSizeClasses] = {};
};

enum class ListsState : unsigned char { Unused, Open, Closed };
thread_local ListsState listsState = ListsState::Unused;

struct ListsCloser {
  ~ListsCloser() {
    listsState = ListsState::Closed;
    for (std::size_t sizeClass = 0; sizeClass < kSizeClasses; ++sizeClass) {
      if (FreeLists()[sizeClass].first != nullptr) Depot::Get().Give(sizeClass, FreeLists()[sizeClass].first);
      FreeLists()[sizeClass] = {};
    }
  }
};

/// Whether this thread may keep blocks, which it may not once it has begun to end.
bool OpenLists() {
  if (listsState == ListsState::Unused) {
    static thread_local const ListsCloser closer;
    listsState = ListsState::Open;
    for (std::size_t sizeClass = 0; sizeClass < kSizeClasses; ++sizeClass) {
      FreeLists()[sizeClass].room = ListCapacity(sizeClass);
    }
  }
  return listsState == ListsState::Open;
}

/// A new chain in address order, so that frames made together lie together.
UnusedBlock* CarveBatch(std::size_t sizeClass) {
  const std::size_t size = BlockSize(sizeClass);
  const std::size_t length = BatchLength(sizeClass);
  auto* memory = static_cast<char*>(::operator new(length * size, std::align_val_t{kPoolAlignment}));
  UnusedBlock* chain = nullptr;
  for (std::size_t i = length; i-- > 0;) chain = ::new (memory + (i * size)) UnusedBlock{chain};
  return chain;
}

/// Keeps the batch that was freed last, and gives the depot the older one.
void MakeRoom(std::size_t sizeClass) {
  FreeList& list = FreeLists()[sizeClass];
  UnusedBlock* lastKept = list.first;
  for (std::size_t kept = 1; kept < BatchLength(sizeClass); ++kept) lastKept = lastKept->next;
  Depot::Get().Give(sizeClass, lastKept->next);
  lastKept->next = nullptr;
  list.room = BatchLength(sizeClass);
}

}  // namespace

void* AllocateBlockSlowly(std::size_t size, std::size_t alignment) {
  const std::size_t sizeClass = SizeClassOf(size, alignment);
  if (sizeClass >= kSizeClasses) return ::operator new(size, std::align_val_t{alignment});
#ifdef MN_DETAIL_MAY_BE_SANITIZED
  if (IsSanitized()) {
    void* block = nullptr;
    if (posix_memalign(&block, std::max(alignment, sizeof(void*)), size) == 0) return block;
#if MN_DETAIL_EXCEPTIONS
    throw std::bad_alloc();
#else
    std::abort();
#endif
  }
#endif

  UnusedBlock* block = Depot::Get().Take(sizeClass);
  if (block == nullptr) block = CarveBatch(sizeClass);
  if (OpenLists()) {
    FreeList& list = FreeLists()[sizeClass];
    list.first = block->next;
    for (const UnusedBlock* kept = list.first; kept != nullptr; kept = kept->next) --list.room;
  } else if (block->next != nullptr) {
    Depot::Get().Give(sizeClass, block->next);
  }
  return block;
}

void FreeBlockSlowly(void* block, std::size_t size, std::size_t alignment) noexcept {
  const std::size_t sizeClass = SizeClassOf(size, alignment);
  if (sizeClass >= kSizeClasses) {
    ::operator delete(block, std::align_val_t{alignment});
  } else if (IsSanitized()) {
    std::free(block);
  } else if (OpenLists()) {
    FreeList& list = FreeLists()[sizeClass];
    if (list.room == 0) MakeRoom(sizeClass);
    list.first = ::new (block) UnusedBlock{list.first};
    --list.room;
  } else {
    Depot::Get().Give(sizeClass, ::new (block) UnusedBlock{nullptr});
  }
}

}  // namespace mn::detail
