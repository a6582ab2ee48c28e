#include <movenext/movenext.hpp>

template <class T>
MN_GENERATOR mn::Enumerable<T> Repeat(T value, int times)
{
    for (int i = 0; i < times; i++)
        co_yield value;
}

template <class Source, class Function>
MN_GENERATOR mn::Machine<int> Map(Source source, Function function)
{
    while (source.MoveNext())
    {
        auto item = source.Current();
        co_yield function(item);
    }
}

int Sum()
{
    int sum = 0;
    for (int n : Map(Repeat(2, 3).GetEnumerator(), [](int x) { return x * x; })) sum += n;
    return sum;
}
