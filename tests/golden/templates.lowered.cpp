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

        static constexpr auto Layout() {
            return [](auto& layout) {
                layout.Function("Repeat", "templates.cpp", {5, 7});
                layout.Local("i", &Repeat_Machine::i, 1, 1);
                layout.Parameter("value", &Repeat_Machine::value_);
                layout.Parameter("times", &Repeat_Machine::times);
            };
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

        static constexpr auto Layout() {
            return [](auto& layout) {
                layout.Function("Map", "templates.cpp", {12, 16});
                layout.Local("item", &Map_Machine::item_, 1, 1);
                layout.Parameter("source", &Map_Machine::source_);
                layout.Parameter("function", &Map_Machine::function_);
                layout.PointsInside();
            };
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
