// Rollback with late input. The other player's keys arrive three frames late, so the game guesses that they
// pressed nothing. When a guess proves wrong, it goes back to that frame and plays forward again.
#include <array>
#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>
#include <string_view>

namespace {

constexpr int kDelay = 3;
// A letter for each frame: p punches and b blocks.
constexpr std::string_view kOurKeys = ".p......p.......";
constexpr std::string_view kTheirKeys = "..b........p....";

struct Fighter {
  int health = 3;
  char key = '.';
  std::string_view pose = "idle";
};

struct Match {
  Fighter us, them;
};

MN_GENERATOR mn::Routine<> Hold(Fighter& fighter, std::string_view pose, int frames) {
  fighter.pose = pose;
  const mn::Finally relax{[&] { fighter.pose = "idle"; }};
  co_yield mn::WaitForFrames(frames);
}

MN_GENERATOR mn::Routine<> Fight(Fighter& self, Fighter& other) {
  for (;;) {
    co_yield mn::WaitUntil([&] { return self.key != '.'; });
    if (self.key == 'b') {
      co_await Hold(self, "block", 3);
    } else {
      co_await Hold(self, "wind up", 2);
      if (other.pose != "block") other.health--;
      co_await Hold(self, "punch", 2);
    }
  }
}

class Session {
 public:
  Session() {
    scheduler_.StartCoroutine(Fight(match_.us, match_.them));
    scheduler_.StartCoroutine(Fight(match_.them, match_.us));
  }

  void Play(int frame) {
    Saved& saved = ring_[frame % ring_.size()];
    saved.match = match_;
    scheduler_.TakeSnapshot(saved.coroutines);

    match_.us.key = kOurKeys[frame];
    match_.them.key = theirKeys_[frame];
    scheduler_.Tick(1.0 / 60);
  }

  /// Learns what they pressed in `frame`, when `now` is the next to be played.
  void Receive(int frame, char key, int now) {
    if (key == theirKeys_[frame]) return;
    theirKeys_[frame] = key;
    std::printf("          '%c' in frame %d arrives late: playing frames %d to %d again\n", key, frame, frame,
                now - 1);
    const Saved& saved = ring_[frame % ring_.size()];
    scheduler_.Restore(saved.coroutines);
    match_ = saved.match;
    for (; frame < now; frame++) Play(frame);
  }

  void Print(int frame) const {
    std::printf("frame %2d  us %d %-8s them %d %s\n", frame, match_.us.health,
                std::string(match_.us.pose).c_str(), match_.them.health,
                std::string(match_.them.pose).c_str());
  }

 private:
  struct Saved {
    Match match;
    mn::Snapshot coroutines;
  };

  Match match_;
  mn::Scheduler scheduler_;
  std::string theirKeys_ = std::string(kTheirKeys.size(), '.');
  std::array<Saved, kDelay + 1> ring_;
};

}  // namespace

int main() {
  Session session;
  for (int frame = 0; frame < static_cast<int>(kOurKeys.size()); frame++) {
    if (frame >= kDelay) session.Receive(frame - kDelay, kTheirKeys[frame - kDelay], frame);
    session.Play(frame);
    session.Print(frame);
  }
}
