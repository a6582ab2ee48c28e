// A typewriter dialogue made of nested coroutines. It plays in real time, unless run with --fast.
#include <chrono>
#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>
#include <string_view>
#include <thread>

MN_GENERATOR mn::Routine<> Type(std::string text) {
  for (const char letter : text) {
    std::putchar(letter);
    std::fflush(stdout);
    const bool endsSentence = letter == '.' || letter == '?' || letter == '!';
    co_yield mn::WaitForSeconds(endsSentence ? 0.2 : 0.025);
  }
}

MN_GENERATOR mn::Routine<> Say(std::string speaker, std::string line) {
  std::printf("[%4.1f s] %s: ", mn::Time().time, speaker.c_str());
  co_yield Type(line);
  std::putchar('\n');
  co_yield mn::WaitForSeconds(0.3);
}

MN_GENERATOR mn::Routine<int> Haggle(int price) {
  while (price > 10) {
    co_yield Say("Ferryman", std::to_string(price) + " coins.");
    co_yield Say("You", "Too much.");
    price /= 2;
  }
  co_return price;
}

MN_GENERATOR mn::Routine<> Conversation() {
  co_yield Say("You", "Can you take me across?");
  const int price = co_await Haggle(16);
  co_yield Say("Ferryman", std::to_string(price) + ", then. Climb in.");
}

int main(int argc, char** argv) {
  const bool fast = argc > 1 && std::string_view(argv[1]) == "--fast";
  const std::chrono::duration<double> frame(1.0 / 60);

  mn::Scheduler scheduler;
  const mn::Coroutine<> conversation = scheduler.StartCoroutine(Conversation());
  while (!conversation.IsDone()) {
    if (!fast) std::this_thread::sleep_for(frame);
    scheduler.Tick(frame.count());
  }
  std::printf("The dialogue took %d frames.\n", static_cast<int>(scheduler.Time().frameCount));
}
