// nlohmann::json converts to and from nearly anything, and its nested lists point at temporaries. The tool
// refuses such a list in an expression that suspends, so here they are built in locals.
#include <cstdio>
#include <movenext/movenext.hpp>
#include <nlohmann/json.hpp>
#include <string>

#include "frames.hpp"

using nlohmann::json;

void Show(const json& value) { std::puts(value.dump().c_str()); }

MN_GENERATOR mn::Enumerator<std::string> Leaves(const json& node, std::string path) {
  if (!node.is_structured()) {
    co_yield path + " = " + node.dump();
    co_return;
  }
  for (const auto& [key, child] : node.items()) co_yield mn::ElementsOf(Leaves(child, path + "/" + key));
}

MN_GENERATOR mn::Enumerator<json> Messages() {
  co_yield 1;
  co_yield "text";
  const json nested{{"id", 2}, {"tags", {"a", "b"}}};
  co_yield nested;
  // Braces make an array and parentheses do not, so a field must keep the form.
  json braced{1};
  json plain(1);
  co_yield nullptr;
  co_yield braced;
  co_yield plain;
}

MN_GENERATOR mn::Routine<> Build() {
  json player = {{"name", "Ada"}, {"items", {1, 2, 3}}};
  player["score"] = co_await Later(12);
  player["level"] = co_await Later(4);
  player["items"][co_await Later(0)] = co_await Later(std::string("sword"));
  player["items"].emplace_back()["gold"] = co_await Later(5);
  Show(player);
  const int score = co_await Later(player["score"]);
  Show(score + player.value("missing", co_await Later(-1)));
  try {
    Show(player.at(co_await Later(std::string("absent"))));
  } catch (const json::out_of_range& error) {
    std::printf("error %d\n", error.id);
  }
  for (const std::string& leaf : Leaves(player, "")) {
    co_yield nullptr;
    std::puts(leaf.c_str());
  }
}

int main() {
  for (const json& message : Messages()) Show(message);
  RunToEnd(Build());
}
