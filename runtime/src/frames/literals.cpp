#include "literals.hpp"

#include "../schedule/spin_lock.hpp"
#include "movenext/detail/frames/tracer.hpp"

#if defined(__ELF__) && __has_include(<link.h>)
#include <link.h>
#define MN_DETAIL_LISTS_SEGMENTS
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace mn::detail {
namespace {

std::atomic<bool> areKeptLocked{false};

auto& Kept() {
  static auto& kept = *new std::multiset<std::string, std::less<>>();
  return kept;
}

/// The same by address, so that a later save knows them for literals.
auto& KeptByAddress() {
  static auto& kept = *new std::map<const char*, std::size_t>();
  return kept;
}

using Segments = std::vector<StaticMemory::Segment>;

Segments ListSegments() {
  Segments segments;
#if defined(MN_DETAIL_LISTS_SEGMENTS)
  const auto add = [](dl_phdr_info* module, std::size_t /*size*/, void* list) {
    for (const auto* header = module->dlpi_phdr; header != module->dlpi_phdr + module->dlpi_phnum; ++header) {
      if (header->p_type != PT_LOAD || (header->p_flags & PF_R) == 0) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      const auto* const first = reinterpret_cast<const char*>(module->dlpi_addr + header->p_vaddr);
      static_cast<Segments*>(list)->push_back({{first, header->p_filesz}, (header->p_flags & PF_W) != 0});
    }
    return 0;
  };
  dl_iterate_phdr(add, &segments);
#endif
  return segments;
}

}  // namespace

std::string_view StaticMemory::From(const char* address, bool mayBeWritable) {
  if (!std::exchange(isListed_, true)) segments_ = ListSegments();
  for (const auto& [segment, isWritable] : segments_) {
    if ((mayBeWritable || !isWritable) && IsWithin(address, segment.data(), segment.size()))
      return segment.substr(static_cast<std::size_t>(address - segment.data()));
  }
#if defined(_WIN32)
  if (MEMORY_BASIC_INFORMATION pages; VirtualQuery(address, &pages, sizeof pages) != 0 &&
                                      pages.Type == MEM_IMAGE && pages.State == MEM_COMMIT &&
                                      pages.Protect == PAGE_READONLY)
    return {address, pages.RegionSize -
                         static_cast<std::size_t>(address - static_cast<const char*>(pages.BaseAddress))};
#endif
  const SpinLock lock(areKeptLocked);
  const auto after = KeptByAddress().upper_bound(address);
  if (after == KeptByAddress().begin()) return {};
  const auto [first, size] = *std::prev(after);
  return IsWithin(address, first, size)
             ? std::string_view(first, size).substr(static_cast<std::size_t>(address - first))
             : std::string_view();
}

const char* Literals::Add(std::string_view text) {
  if (const auto known = added_.find(text); known != added_.end()) return known->c_str();
  {
    const SpinLock lock(areKeptLocked);
    KeptByAddress();
    if (const auto known = Kept().find(text); known != Kept().end()) return known->c_str();
  }
  const char* const copy = added_.emplace(text)->c_str();
  addresses_.emplace(copy, text.size() + 1);
  return copy;
}

void Literals::Keep() noexcept {
  if (added_.empty()) return;
  const SpinLock lock(areKeptLocked);
  Kept().merge(added_);
  KeptByAddress().merge(addresses_);
}

}  // namespace mn::detail
