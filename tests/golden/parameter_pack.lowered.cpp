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
      state = -2;
      return false;
    }

    bool MoveNext() {
      return this->numbers_.Apply([&](auto&... numbers) { return this->Run(*numbers...); });
    }

    static constexpr auto FrameTable() {
      namespace table = mn::detail::table;
      MN_DETAIL_BEGIN_OFFSETS
      return table::Frame<2, 2, 7>{
        "Total", "parameter_pack.cpp", {4, 5}, {
          table::Parameter<table::Dependent>("numbers", "Numbers", MN_DETAIL_FIELD(Total_Machine, numbers_), table::kLent),
          table::Current("int", MN_DETAIL_FIELD(Total_Machine, current)),
        }, {{
          {table::Loan::Kind::Address, "numbers", 0, 0, 1, 1, /*isOfTarget=*/true},
          {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, table::Loan::kAny, 1, 1},
          {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 0, 1, 1},
          {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 0, 1, 1},
          {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, 0, 1, 1, /*isOfTarget=*/true},
          {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 0, 1, 1, /*isOfTarget=*/true},
          {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 0, 1, 1, /*isOfTarget=*/true},
        }}, /*pointsInside=*/true};
      MN_DETAIL_END_OFFSETS
    }
  };
  return {std::in_place, [&] { return Total_Machine{mn::detail::ParameterPack<Numbers...>(std::in_place, std::forward<decltype(numbers)>(numbers)...)}; }};
}
