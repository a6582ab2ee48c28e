#include <doctest/doctest.h>

#include <cstdint>
#include <cstring>
#include <movenext/detail/pool.hpp>
#include <thread>
#include <vector>

using mn::detail::AllocateBlock;
using mn::detail::FreeBlock;

TEST_CASE("blocks of every size are aligned and do not overlap") {
  for (const std::size_t alignment : {1U, 8U, 16U, 32U, 64U, 4096U}) {
    for (const std::size_t size : {1U, 17U, 48U, 512U, 513U, 1025U, 65536U, 65537U}) {
      std::vector<unsigned char*> blocks(size < 1000 ? 700 : 5);
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        blocks[i] = static_cast<unsigned char*>(AllocateBlock(size, alignment));
        std::memset(blocks[i], static_cast<int>(i % 251), size);
      }
      bool sound = true;
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        sound = sound && reinterpret_cast<std::uintptr_t>(blocks[i]) % alignment == 0 &&
                blocks[i][0] == i % 251 && blocks[i][size - 1] == i % 251;
        FreeBlock(blocks[i], size, alignment);
      }
      CHECK_MESSAGE(sound, size, " bytes aligned to ", alignment);
    }
  }
}

TEST_CASE("a thread may use the pool after it has handed its lists back") {
  struct LastUser {
    int* seen = nullptr;
    ~LastUser() {
      auto* block = ::new (AllocateBlock(40, 8)) int(7);
      *seen = *block;
      FreeBlock(block, 40, 8);
    }
  };
  int seen = 0;
  void* orphan = nullptr;
  std::thread([&] {
    // Made before the pool's own thread-local state, and so destroyed after it.
    thread_local LastUser user;
    user.seen = &seen;
    orphan = AllocateBlock(40, 8);
  }).join();
  FreeBlock(orphan, 40, 8);
  CHECK(seen == 7);
}
