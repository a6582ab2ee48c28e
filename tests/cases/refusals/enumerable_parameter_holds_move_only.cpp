// A class round a container of move-only elements claims a copy constructor that would not compile.
#include <movenext/movenext.hpp>
#include <memory>
#include <vector>

struct Bag { std::vector<std::unique_ptr<int>> coins; };
struct Sack : Bag {};
struct Cart { Sack sacks[2]; };
struct Tree { std::vector<Tree> branches; std::shared_ptr<Bag> shared; Bag* lent; };
struct Deep { Deep(const Deep&); Bag bag; };

MN_GENERATOR mn::Enumerable<int> A(Bag bag) { co_yield 1; }  // error: 'bag' of type 'Bag' cannot be copied
MN_GENERATOR mn::Enumerable<int> B(std::vector<Cart> carts) { co_yield 1; }  // error: 'carts' .* cannot be copied
MN_GENERATOR mn::Enumerable<int> C(Tree tree, Deep deep, const Bag& bag) { co_yield 1; }
