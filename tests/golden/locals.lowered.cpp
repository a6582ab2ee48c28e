#include <cstdio>
#include <movenext/movenext.hpp>
#include <string>
#include <vector>

// Only what a later step needs becomes a field.
auto Fibonacci(int count) {
  struct Fibonacci_Machine {
    int count;
    int state = 0;
    int current{};
    int a{};
    int b{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      a = 0;
      b = 1;
      while (count-- > 0) {
        current = a;
        state = 1;
        return true;
      resume_1:
        state = -1;
        int next = a + b;
        a = b;
        b = next;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 4, 0>{
        "Fibonacci", "locals.cpp", {7, 11}, {
          table::Local("b", "int", MN_DETAIL_FIELD(Fibonacci_Machine, b), 1, 1),
          table::Local("a", "int", MN_DETAIL_FIELD(Fibonacci_Machine, a), 1, 1),
          table::Parameter("count", "int", MN_DETAIL_FIELD(Fibonacci_Machine, count)),
          table::Current("int", MN_DETAIL_FIELD(Fibonacci_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return mn::detail::MakeMachine<int>([&] { return Fibonacci_Machine{count}; });
}

mn::Enumerator<std::string> Greetings(std::vector<std::string> names) {
  struct Greetings_Machine {
    std::vector<std::string> names;
    int state = 0;
    mn::detail::Yielded<std::string> current{};
    mn::detail::Slot<std::string> greeting_{};
    mn::detail::Slot<const std::string&> name_{};
    mn::detail::Slot<mn::detail::CursorOver<std::vector<std::string>>> loop{};

    bool MoveNext() {
      auto& greeting = *greeting_;
      switch (state) { case 0: break; case 1: goto enter_greeting; default: return false; }
      state = -1;
      {
        ::new (greeting_.Raw()) std::string("Hello, ");
      enter_greeting:
        mn::detail::Guard greeting_guard(greeting_, state);
        if (state > 0) goto enter_name;
        loop.Emplace(names);
        for (; loop->More(names); loop->Next()) {
          name_.Bind(loop->Get(names));
        enter_name:
          auto& name = *name_;
          if (state > 0) goto resume_1;
          if (name.empty()) goto done;  // An empty name ends the list.
          current.Set(greeting + name);
          state = 1;
          return true;
        resume_1:
          state = -1;
        }
      }
    done:
      state = -2;
      return false;
    }

    void DestroyLocals(int at) {
      if (at == 1) this->greeting_.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 5, 0>{
        "Greetings", "locals.cpp", {18, 22}, {
          table::Local("name", "const std::string &", MN_DETAIL_FIELD(Greetings_Machine, name_), 1, 1),
          table::Local<
            table::Class<__gnu_cxx::__normal_iterator<std::basic_string<char>*, std::vector<std::basic_string<char>>>, 8, 0, table::At<0, table::Pointer>>
          >("(loop)", "", MN_DETAIL_FIELD(Greetings_Machine, loop), 1, 1, table::kFromLocal),
          table::Local("greeting", "std::string", MN_DETAIL_FIELD(Greetings_Machine, greeting_), 1, 1),
          table::Parameter<
            table::Standard<table::kVector, std::vector<std::basic_string<char>>>
          >("names", "std::vector<std::string>", MN_DETAIL_FIELD(Greetings_Machine, names)),
          table::Current("std::string", MN_DETAIL_FIELD(Greetings_Machine, current)),
        }, {}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Greetings_Machine{std::move(names)}; }};
}

// Scopes that do not overlap share their storage.
mn::Enumerator<int> UpAndDown(int top) {
  struct UpAndDown_Machine {
    int top;
    int state = 0;
    int current{};
    union {
      int i;
      int i_2;
    };

    bool MoveNext() {
      switch (state) {
        case 0: break;
        case 1: goto resume_1;
        case 2: goto resume_2;
        default: return false;
      }
      state = -1;
      for (i = 0; i < top; i++) {
        current = i;
        state = 1;
        return true;
      resume_1:
        state = -1;
      }
      for (i_2 = top; i_2 > 0; i_2--) {
        current = i_2;
        state = 2;
        return true;
      resume_2:
        state = -1;
      }
      state = -2;
      return false;
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 4, 0>{
        "UpAndDown", "locals.cpp", {27, 28, 29}, {
          table::Local("i", "int", MN_DETAIL_FIELD(UpAndDown_Machine, i_2), 2, 2),
          table::Local("i", "int", MN_DETAIL_FIELD(UpAndDown_Machine, i), 1, 1),
          table::Parameter("top", "int", MN_DETAIL_FIELD(UpAndDown_Machine, top)),
          table::Current("int", MN_DETAIL_FIELD(UpAndDown_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return UpAndDown_Machine{top, 0, {}, {}}; }};
}

mn::Enumerator<int> Guarded(int (*read)()) {
  struct closure_factory {
    auto operator()() const {
      return [] { std::puts("done"); };
    }
  };
  using closure_type = mn::detail::Made<closure_factory>;
  struct Guarded_Machine {
    mn::detail::Identity<int()>* read;
    int state = 0;
    int current{};
    mn::detail::Slot<mn::Finally<closure_type>> done_{};

    bool MoveNext() {
      switch (state) { case 0: break; case 1: case 2: goto enter_done; default: return false; }
      state = -1;
      {
        ::new (done_.Raw()) mn::Finally<closure_type>{closure_factory()()};
      enter_done:
        mn::detail::Guard done_guard(done_, state);
        if (state > 0) goto enter_try;
      enter_try:
        try {
          if (state > 0) switch (state) { case 1: goto resume_1; default: goto resume_2; }
          current = read();
          state = 1;
          return true;
        resume_1:
          state = -1;
          current = read();
          state = 2;
          return true;
        resume_2:
          state = -1;
        } catch (...) {
          std::puts("failed");
        }
      }
      state = -2;
      return false;
    }

    void DestroyLocals(int at) {
      if (at >= 1 && at <= 2) this->done_.Destroy();
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<3, 3, 0>{
        "Guarded", "locals.cpp", {32, 35, 36}, {
          table::Local<
            table::Closure<closure_type, 1, 0>
          >("done", "mn::Finally<(lambda)>", MN_DETAIL_FIELD(Guarded_Machine, done_), 1, 2),
          table::Parameter("read", "int (*)()", MN_DETAIL_FIELD(Guarded_Machine, read)),
          table::Current("int", MN_DETAIL_FIELD(Guarded_Machine, current)),
        }};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Guarded_Machine{read}; }};
}
