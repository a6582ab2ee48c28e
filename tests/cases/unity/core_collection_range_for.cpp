// A class exposes its elements through an Enumerable, and two walks over it do not disturb each other.
#include <movenext/movenext.hpp>
#include <cstdio>

struct Word {
  const char* letters;
  MN_GENERATOR mn::Enumerable<char> Letters() const {
    for (int i = 0; letters[i] != '\0'; i++) co_yield letters[i];
  }
};

int main() {
  Word word{"Torch"};
  mn::Enumerable<char> letters = word.Letters();
  auto byHand = letters.GetEnumerator();
  byHand.MoveNext();
  std::printf("by hand: %c\n", byHand.Current());
  for (char c : letters) std::printf("<%c>", c);
  std::printf("\n");
  while (byHand.MoveNext()) std::printf("by hand: %c\n", byHand.Current());
}

// lowered only: it enumerates an Enumerable twice
