#include <movenext/movenext.hpp>

template <class T>
mn::Enumerable<T> Repeat(T value, int times)
{
    struct Repeat_Machine {
        mn::detail::Parameter<T> value_;
        int times;
        int state = 0;
        mn::detail::Yielded<T> current{};
        int i{};

        bool MoveNext() {
            auto& value = *value_;
            switch (state) { case 0: break; case 1: goto resume_1; default: return false; }
            state = -1;
            for (i = 0; i < times; i++)
            {
                current.Set(value);
                state = 1;
                return true;
            resume_1:
                state = -1;
            }
            state = -2;
            return false;
        }

        static constexpr auto FrameTable() {
            namespace table = mn::detail::table;
            MN_DETAIL_BEGIN_OFFSETS
            return table::Frame<2, 4, 7>{
                "Repeat", "templates.cpp", {5, 7}, {
                    table::Local("i", "int", MN_DETAIL_FIELD(Repeat_Machine, i), 1, 1),
                    table::Parameter<table::Dependent>("value", "T", MN_DETAIL_FIELD(Repeat_Machine, value_), table::kLent),
                    table::Parameter("times", "int", MN_DETAIL_FIELD(Repeat_Machine, times)),
                    table::Current<table::Dependent>("T", MN_DETAIL_FIELD(Repeat_Machine, current), table::kFromLocal | table::kFromParameter),
                }, {{
                    {table::Loan::Kind::Address, "value", 1, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 1, 1, 1},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 1, 1, 1},
                    {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
                }}, /*pointsInside=*/true};
            MN_DETAIL_END_OFFSETS
        }
    };
    return {std::in_place, [&] { return Repeat_Machine{std::forward<decltype(value)>(value), times}; }};
}

template <class Source, class Function>
auto Map(Source source, Function function)
{
    using item_type = std::decay_t<decltype(source.Current())>;
    struct Map_Machine {
        mn::detail::Parameter<Source> source_;
        mn::detail::Parameter<Function> function_;
        int state = 0;
        int current{};
        mn::detail::Slot<item_type> item_{};

        bool MoveNext() {
            auto& source = *source_;
            auto& function = *function_;
            auto& item = *item_;
            switch (state) { case 0: break; case 1: goto enter_item; default: return false; }
            state = -1;
            while (source.MoveNext())
            {
                ::new (item_.Raw()) item_type(source.Current());
            enter_item:
                mn::detail::Guard item_guard(item_, state);
                if (state > 0) goto resume_1;
                current = function(item);
                state = 1;
                return true;
            resume_1:
                state = -1;
            }
            state = -2;
            return false;
        }

        void DestroyLocals(int at) {
            if (at == 1) this->item_.Destroy();
        }

        static constexpr auto FrameTable() {
            namespace table = mn::detail::table;
            MN_DETAIL_BEGIN_OFFSETS
            return table::Frame<2, 4, 55>{
                "Map", "templates.cpp", {12, 16}, {
                    table::Local<table::Dependent>("item", "auto", MN_DETAIL_FIELD(Map_Machine, item_), 1, 1, table::kFromLocal | table::kFromParameter | table::kLent),
                    table::Parameter<table::Dependent>("source", "Source", MN_DETAIL_FIELD(Map_Machine, source_), table::kFromLocal | table::kLent),
                    table::Parameter<table::Dependent>("function", "Function", MN_DETAIL_FIELD(Map_Machine, function_), table::kFromLocal | table::kLent),
                    table::Current("int", MN_DETAIL_FIELD(Map_Machine, current)),
                }, {{
                    {table::Loan::Kind::Sealed, "item", 0, 0, 1, 1},
                    {table::Loan::Kind::Buffer, "item", 0, 0, 1, 1},
                    {table::Loan::Kind::Buffer, "item", 0, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "item", 0, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "item", 0, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "item", 0, 2, 1, 1},
                    {table::Loan::Kind::Buffer, "item", 0, 2, 1, 1},
                    {table::Loan::Kind::Buffer, "item", 0, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "item", 0, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "item", 0, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "item", 0, 1, 1, 1},
                    {table::Loan::Kind::Buffer, "item", 0, 1, 1, 1},
                    {table::Loan::Kind::Number, "item", 0, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Address, "item", 0, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Sealed, "function", 2, 0, 1, 1},
                    {table::Loan::Kind::Buffer, "function", 2, 0, 1, 1},
                    {table::Loan::Kind::Buffer, "function", 2, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "function", 2, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "function", 2, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "function", 2, 2, 1, 1},
                    {table::Loan::Kind::Buffer, "function", 2, 2, 1, 1},
                    {table::Loan::Kind::Buffer, "function", 2, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "function", 2, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "function", 2, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "function", 2, 1, 1, 1},
                    {table::Loan::Kind::Buffer, "function", 2, 1, 1, 1},
                    {table::Loan::Kind::Number, "function", 2, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Address, "function", 2, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Sealed, "source", 1, 0, 1, 1},
                    {table::Loan::Kind::Buffer, "source", 1, 0, 1, 1},
                    {table::Loan::Kind::Buffer, "source", 1, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "source", 1, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "source", 1, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "source", 1, 2, 1, 1},
                    {table::Loan::Kind::Buffer, "source", 1, 2, 1, 1},
                    {table::Loan::Kind::Buffer, "source", 1, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "source", 1, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Address, "source", 1, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "source", 1, 1, 1, 1},
                    {table::Loan::Kind::Buffer, "source", 1, 1, 1, 1},
                    {table::Loan::Kind::Number, "source", 1, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Address, "source", 1, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, table::Loan::kAny, 1, 1},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 1, 1, 1},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 1, 1, 1},
                    {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 1, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 2, 1, 1},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 2, 1, 1},
                    {table::Loan::Kind::Address, "(temporary)", table::Loan::kUnnamed, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 2, 1, 1, /*isOfTarget=*/true},
                    {table::Loan::Kind::Buffer, "(temporary)", table::Loan::kUnnamed, 0, 1, 1},
                    {table::Loan::Kind::Sealed, "(temporary)", table::Loan::kUnnamed, 0, 1, 1},
                }}, /*pointsInside=*/true};
            MN_DETAIL_END_OFFSETS
        }
    };
    return mn::detail::MakeMachine<int>([&] { return Map_Machine{std::forward<decltype(source)>(source), std::forward<decltype(function)>(function)}; });
}

int Sum()
{
    int sum = 0;
    for (int n : Map(Repeat(2, 3).GetEnumerator(), [](int x) { return x * x; })) sum += n;
    return sum;
}


// What the generator templates and closures of this file hold.
namespace mn::detail::table {
AnyUnnamed<true> FactOf(AboutUnnamed<1, true>);
}  // namespace mn::detail::table
