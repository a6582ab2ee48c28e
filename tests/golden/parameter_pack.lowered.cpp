#include <movenext/movenext.hpp>

template <class... Numbers>
mn::Enumerator<int> Total(Numbers... numbers) {
  struct Total_Machine {
    mn::detail::ParameterPack<Numbers...> numbers_;
    int state = 0;
    int current{};

    bool Run([[maybe_unused]] Numbers&... numbers) {
      switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
      state = -1;
      current = (numbers + ... + 0);
      state = 1;
      return true;
    resume_1:
      state = -1;
      state = -2;
      return false;
    }

    bool MoveNext() {
      return this->numbers_.Apply([&](auto&... numbers) { return this->Run(*numbers...); });
    }

    static constexpr auto Layout() {
      return [](auto& layout) {
        layout.Function("Total", "parameter_pack.cpp", {4, 5});
        layout.Parameter("numbers", &Total_Machine::numbers_);
      };
    }
  };
  return {std::in_place, [&] { return Total_Machine{mn::detail::ParameterPack<Numbers...>(std::in_place, std::forward<decltype(numbers)>(numbers)...)}; }};
}
