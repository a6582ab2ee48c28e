// Macros that hide a suspension, a declaration, a loop or a name from the text of a random function.
#pragma once

#define JOIN_EXPANDED(left, right) left##right
#define JOIN(left, right) JOIN_EXPANDED(left, right)

#define EMIT(...) co_yield __VA_ARGS__
#define EMIT_TWICE(...)   \
  do {                    \
    co_yield __VA_ARGS__; \
    co_yield __VA_ARGS__; \
  } while (false)
#define AWAIT(...) (co_await __VA_ARGS__)
#define LEAVE co_return
#define SCOPED(...) Traced JOIN(scoped, __LINE__)(__VA_ARGS__)
#define DECLARE(name, ...) int name = __VA_ARGS__
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `name`.
#define REPEAT(name, count) for (int name = 0; (name) < (count); (name)++)
#define SHOW(...) NoteText(#__VA_ARGS__, __VA_ARGS__)
#define SAME(...) (__VA_ARGS__)
#define HIDDEN_state state
#define HIDDEN_current current
