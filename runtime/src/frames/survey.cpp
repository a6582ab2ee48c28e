#include "survey.hpp"

#include <algorithm>

namespace mn::detail {
namespace {

std::uintptr_t NumberOf(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

// NOLINTNEXTLINE(performance-no-int-to-ptr)
const char* AddressAt(std::uintptr_t number) { return reinterpret_cast<const char*>(number); }

/// The last of the sorted spans that begins at or before `address`, or null.
template <class Span>
const Span* LastFrom(const Span* first, const Span* last, std::uintptr_t address) {
  const Span* const after =
      std::partition_point(first, last, [&](const Span& span) { return span.begin <= address; });
  return after != first ? after - 1 : nullptr;
}

}  // namespace

void Survey::Clear() {
  regions_.clear();
  words_.clear();
  fixedWords_.clear();
  sealedFields_.clear();
  signals_.clear();
  moving_ = 0;
  obstacle = {};
}

Survey::Span Survey::SpanOf(const void* begin, std::size_t size) {
  return {NumberOf(begin), NumberOf(begin) + size};
}

void Survey::StayingFrame(const void* begin, std::size_t size) {
  regions_.push_back({SpanOf(begin, size), nullptr, static_cast<std::uint32_t>(regions_.size()),
                      Memory::Frame, true, nullptr, false});
}

void Survey::Buffer(const void* begin, std::size_t size, Memory kind) {
  if (at.repeated) return;
  regions_.push_back({SpanOf(begin, size), at.field, static_cast<std::uint32_t>(regions_.size()), kind, false,
                      at.isParameter ? nullptr : at.frame, (at.origin & kLent) != 0});
  ++moving_;
}

void Survey::Address(const void* word) {
  (at.rule == Rule::Repoint ? words_ : fixedWords_).push_back({word, NumberOf(LoadAddress(word)), at});
}

void Survey::Anchor(const void* object) {
  if (at.repeated) return;
  fixedWords_.push_back({nullptr, NumberOf(object), at});
  fixedWords_.back().at.rule = Rule::MustStay;
  fixedWords_.back().at.edge = Edge::Inside;
}

void Survey::Closed(Traits how) {
  if (at.repeated || (how & kSealed) == 0) return;
  sealedFields_.push_back(SpanOf(at.field, at.fieldSize));
  ++moving_;
}

void Survey::FoundSignal(const Signal& signal) {
  if (!at.repeated) signals_.push_back(&signal);
}

// Some allocators lay buffers end to end, so that one address can be the end of one and the start of another.
Survey::Match Survey::Find(const Word& word, const Region* previous) const {
  const std::uintptr_t address = word.address;
  const Edge edge = word.at.edge;
  if (address == 0) return {};
  if (edge == Edge::Limit && previous != nullptr && previous->kind <= Memory::RoomyArray &&
      address == previous->end) {
    return {previous};
  }

  const Region* const first = regions_.data();
  const Region* const text = LastFrom(first + firstText_, first + regions_.size(), address);
  const Region* const region =
      text != nullptr && address < text->end ? text : LastFrom(first, first + firstText_, address);
  if (region == nullptr || address > region->end) return {};
  if (address == region->end) {
    if (edge == Edge::Inside || region->kind == Memory::Frame) return {};
    return {region, region->kind != Memory::RoomyArray};
  }
  if (address != region->begin) return {region};

  if (edge == Edge::Limit && previous == nullptr) return {};
  const Region* const before = region != first ? region - 1 : nullptr;
  return {region, edge == Edge::Either && before != nullptr && before->kind == Memory::Array &&
                      before->end == address};
}

// An address just past a full vector is either its end, or an object that an allocator has put right behind
// it. Where the address came from says which.
Survey::Match Survey::JudgeEnd(std::size_t place, const Region& array) const {
  const Position& at = words_[place].at;
  const bool isOwn = array.frame == at.frame;
  if ((at.origin & kFromLocal) != 0) {
    const bool mayBeOther = (at.origin & (isOwn ? kFromOutside : kFromOutside | kFromParameter)) != 0;
    if (!mayBeOther || isOwn || array.isLent) return {&array, mayBeOther};
  }
  if (isOwn || !array.isLent || (at.origin & kFromParameter) == 0) return {};
  // A frame that was lent the end of a range was lent its start too.
  const auto isPair = [&](std::size_t other) {
    return other < words_.size() && words_[other].at.frame == at.frame &&
           array.begin <= words_[other].address && words_[other].address <= array.end;
  };
  return {&array, !isPair(place - 1) && !isPair(place + 1)};
}

void Survey::Refuse(const Word& word, Reason reason) {
  if (!obstacle) obstacle = {word.at.function, word.at.local, reason};
}

Obstacle Survey::Judge(Fixups& fixups) {
  fixups.clear();
  if (obstacle || (words_.empty() && fixedWords_.empty())) return obstacle;
  const auto texts = std::partition(regions_.begin(), regions_.end(),
                                    [](const Region& region) { return region.kind != Memory::Text; });
  std::sort(regions_.begin(), texts);
  std::sort(texts, regions_.end());
  firstText_ = static_cast<std::size_t>(texts - regions_.begin());

  const Region* previous = nullptr;
  for (std::uint32_t place = 0; place < words_.size(); ++place) {
    const Word& word = words_[place];
    Match match = Find(word, previous);
    if (match.isAmbiguous && word.address == match.region->end) match = JudgeEnd(place, *match.region);
    const Region* const region = previous = match.region;
    if (region == nullptr || (region->stays && !word.at.fieldDestructs)) continue;
    if (match.isAmbiguous) Refuse(word, Reason::MayBeEnd);
    fixups.push_back({place, region->place, word.address - region->begin, AddressAt(word.address)});
  }
  JudgeFixedWords();
  JudgeSealedLoans();
  return obstacle;
}

void Survey::JudgeFixedWords() {
  const Region* previous = nullptr;
  for (const Word& word : fixedWords_) {
    if (word.at.rule == Rule::MustBeOpen) continue;
    previous = Find(word, word.at.edge == Edge::Limit ? previous : nullptr).region;
    if (word.at.rule == Rule::MustBeInside) {
      if (previous == nullptr && word.address != 0) Refuse(word, Reason::PointsIntoSealed);
    } else if (previous != nullptr && (!previous->stays || word.at.rule == Rule::MustBeOutside)) {
      Refuse(word, Reason::CannotRepoint);
    }
  }
}

// A field that points at a sealed one leads to its memory just as well, so it counts as sealed too.
void Survey::JudgeSealedLoans() {
  const auto isLoan = [](const Word& word) { return word.at.rule == Rule::MustBeOpen; };
  if (sealedFields_.empty() || std::none_of(fixedWords_.begin(), fixedWords_.end(), isLoan)) return;

  PooledVector<Span> memory;
  const auto leadsThere = [&](const Word& word) {
    const Span* const span = LastFrom(memory.data(), memory.data() + memory.size(), word.address);
    return span != nullptr && word.address < span->end;
  };
  for (std::size_t known = 0; known != sealedFields_.size();) {
    known = sealedFields_.size();
    std::sort(sealedFields_.begin(), sealedFields_.end());
    const auto isSealed = [&](const void* field) {
      const Span* const span = LastFrom(sealedFields_.data(), sealedFields_.data() + known, NumberOf(field));
      return span != nullptr && span->begin == NumberOf(field);
    };

    memory = sealedFields_;
    for (const Region& region : regions_) {
      if (isSealed(region.field)) memory.push_back(region);
    }
    std::sort(memory.begin(), memory.end());
    for (std::size_t i = 1; i < memory.size(); ++i)
      memory[i].end = std::max(memory[i].end, memory[i - 1].end);

    for (const auto* list : {&words_, &fixedWords_}) {
      for (const Word& word : *list) {
        if (!word.at.repeated && word.at.field != nullptr && !isSealed(word.at.field) && leadsThere(word)) {
          sealedFields_.push_back(SpanOf(word.at.field, word.at.fieldSize));
        }
      }
    }
  }
  for (const Word& word : fixedWords_) {
    if (isLoan(word) && leadsThere(word)) Refuse(word, Reason::PointsIntoSealed);
  }
}

void Survey::Apply(Fixups& fixups, bool forNextCopy) const {
  for (Fixup& fixup : fixups) {
    const Word& word = words_[fixup.word];
    if (AddressAt(word.address) != fixup.before) continue;
    const char* const after = AddressAt(regions_[fixup.region].begin + fixup.offset);
    StoreAddress(word.word, after);
    if (forNextCopy) fixup.before = after;
  }
}

}  // namespace mn::detail
