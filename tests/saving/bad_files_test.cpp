#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "../support/settings.hpp"
#include "tampering.hpp"
#include "trial.hpp"

namespace {

constexpr std::size_t kFormatByte = 13;

Bytes SaveOfGame(unsigned seed, int frames) {
  Game game({seed});
  while (frames-- > 0) game.PlayFrame();
  return mn::Save(game.scheduler, game.names);
}

template <class Range>
doctest::String RefusalOf(const Range& bytes) {
  Game game({1});
  try {
    mn::Load(game.scheduler, bytes, game.names);
  } catch (const mn::LoadError& error) {
    return error.what();
  }
  return "";
}

Bytes BytesOf(std::initializer_list<int> values) {
  Bytes bytes;
  for (const int value : values) bytes.push_back(static_cast<std::byte>(value));
  return bytes;
}

/// `old` must be there once.
Bytes Replaced(Bytes bytes, const Bytes& old, const Bytes& fresh) {
  auto place = std::search(bytes.begin(), bytes.end(), old.begin(), old.end());
  REQUIRE(place != bytes.end());
  place = bytes.erase(place, place + static_cast<std::ptrdiff_t>(old.size()));
  bytes.insert(place, fresh.begin(), fresh.end());
  return Resealed(bytes);
}

struct Link {
  std::unique_ptr<Link> next;
};

MN_GENERATOR MN_SAVEABLE mn::Routine<> Chain(int length) {
  Link first;
  for (Link* last = &first; length-- > 0; last = last->next.get()) last->next = std::make_unique<Link>();
  co_yield nullptr;
}

MN_GENERATOR MN_SAVEABLE mn::Routine<> Hoard() {
  std::vector<std::array<double, 64>> rows;
  rows.reserve(77);
  co_yield nullptr;
}

Bytes SaveOf(mn::Routine<> routine) {
  mn::Scheduler scheduler;
  scheduler.StartCoroutine(std::move(routine));
  return mn::Save(scheduler, {});
}

}  // namespace

TEST_CASE("a save that is cut anywhere is refused, even with a right CRC") {
  const Bytes whole = SaveOfGame(1, 3);
  CHECK(TryToLoad(whole, false) == Verdict::Loaded);
  for (std::size_t size = 0; size < whole.size(); size += 1 + (size / 64)) {
    const Bytes cut(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
    REQUIRE(TryToLoad(cut, false) == Verdict::Refused);
    REQUIRE(TryToLoad(Resealed(cut), true) == Verdict::Refused);
  }
}

TEST_CASE("each kind of bad file has its own message") {
  Bytes bytes = SaveOfGame(1, 3);
  CHECK(RefusalOf(std::string("GIF89a, and more of the same")) == "these bytes are not a movenext save");
  CHECK(RefusalOf(Bytes()) == "the save is cut short");
  bytes[bytes.size() / 2] ^= std::byte{4};
  CHECK(RefusalOf(bytes) == doctest::Contains("its CRC is wrong"));
  bytes[kFormatByte] = std::byte{2};
  CHECK(RefusalOf(bytes) == "the save is of format 2, and this build reads up to format 1");

  // Only its size is looked at.
  struct Huge {
    const std::byte* first;
    const std::byte* data() const { return first; }
    static std::size_t size() { return (std::size_t{1} << 30U) + 1; }
  };
  CHECK(RefusalOf(Huge{bytes.data()}) == "the save is larger than the limit of 1 GiB");
}

TEST_CASE("nesting has one limit, in saving and in loading") {
  CHECK(RefusalOf(SaveOf(Chain(120))) == "");
  CHECK_THROWS_WITH_AS(SaveOf(Chain(130)), doctest::Contains("'first' nests more than 256 deep"),
                       mn::NotSaveable);

  const Bytes level = BytesOf({0x81, 0x82, 0x00});
  const auto nested = [&](int levels) {
    Bytes bytes;
    while (levels-- > 0) bytes.insert(bytes.end(), level.begin(), level.end());
    return bytes;
  };
  CHECK(RefusalOf(Replaced(SaveOf(Chain(3)), nested(3), nested(100))) == "");
  CHECK(RefusalOf(Replaced(SaveOf(Chain(3)), nested(3), nested(300'000))) == "the save is damaged");
}

TEST_CASE("a small file cannot ask for much memory") {
  const Bytes save = SaveOf(Hoard());
  const Bytes roomFor77 = BytesOf({0xA1, 0x18, 77, 0x80});
  CHECK(RefusalOf(Replaced(save, roomFor77, BytesOf({0xA1, 0x18, 78, 0x80}))) == "");
  CHECK(RefusalOf(Replaced(save, roomFor77, BytesOf({0xA1, 0x1A, 0x7F, 0, 0, 0, 0x80}))) ==
        doctest::Contains("more room than the limit"));
  CHECK(RefusalOf(Replaced(save, roomFor77, BytesOf({0x9A, 0x7F, 0, 0, 0}))) == "the save is damaged");
}

TEST_CASE(
    "a save with random changes and a right CRC loads and plays on, or is refused and changes nothing") {
  std::mt19937 random(Setting("MOVENEXT_RANDOM_SEED", 1));
  const std::array<Bytes, 3> saves = {SaveOfGame(1, 4), SaveOfGame(2, 9), SaveOfGame(5, 14)};
  std::array<int, 3> verdicts{};
  for (long trial = Setting("MOVENEXT_RANDOM_OPERATIONS", 1500); trial > 0; trial--) {
    CAPTURE(trial);
    Bytes bytes = saves[random() % saves.size()];
    for (unsigned changes = 1 + (random() % 2); changes > 0; changes--) {
      std::byte& byte = bytes[bytes.size() - 1 - (random() % (bytes.size() >> (random() % 2)))];
      byte = random() % 2 == 0 ? static_cast<std::byte>(random() % 24)
                               : byte ^ static_cast<std::byte>(1U << (random() % 8));
    }
    verdicts[static_cast<std::size_t>(TryToLoad(Resealed(bytes), trial % 2 == 0))]++;
  }
  CHECK(verdicts[0] > 0);
  CHECK(verdicts[1] > 0);
  CHECK(verdicts[2] == 0);
}
