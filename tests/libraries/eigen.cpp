// Eigen's comma initialiser asserts if it ends early, and its expressions refer to their operands.
#include <cstdint>
#include <cstdio>
#include <eigen3/Eigen/Core>
#include <movenext/movenext.hpp>

#include "frames.hpp"

using Eigen::Matrix2d;
using Eigen::Vector2d;
using Eigen::VectorXd;

template <class Derived>
void Show(const char* label, const Eigen::DenseBase<Derived>& values) {
  std::printf("%s:", label);
  for (int row = 0; row < values.rows(); row++) {
    for (int column = 0; column < values.cols(); column++) std::printf(" %g", values(row, column));
  }
  std::puts("");
}

MN_GENERATOR mn::Routine<> Commas() {
  Matrix2d m;
  m << 1, co_await Later(2.0), 3, co_await Later(4.0);
  Show("filled", m);
  m << co_await Later(5.0), 6, 7, 8;
  Show("first awaited", m);
  const Vector2d v = (Vector2d() << 9, co_await Later(10.0)).finished();
  Show("finished", v);
  m << v, co_await Later(Vector2d(11, 12));
  Show("columns", m);
}

MN_GENERATOR mn::Routine<double> Double(Vector2d& v) {
  co_yield nullptr;
  v *= 2;
  co_return 10;
}

MN_GENERATOR mn::Routine<> Expressions() {
  Vector2d a(1, 2), b(3, 4);
  const auto lazy = a + 2 * b;
  co_yield nullptr;
  a.x() = 100;
  Show("lazy", lazy);
  const Vector2d scaled = (a + b) * co_await Double(a);
  Show("operand changed meanwhile", scaled);
  const Vector2d sum = Vector2d(5, 6) + b + co_await Later(Vector2d(7, 8));
  Show("temporaries", sum);
  const VectorXd heap = VectorXd::Constant(3, 1.5).eval() * co_await Later(2.0);
  Show("on the heap", heap);
  Matrix2d m = Matrix2d::Identity();
  auto column = m.col(1);
  column(co_await Later(0)) = co_await Later(7.0);
  m.row(1) += b.transpose() * co_await Later(3.0);
  Show("blocks", m);
}

MN_GENERATOR mn::Enumerator<Vector2d> Orbit(Matrix2d turn, Vector2d point) {
  for (char step = 0; step < 3; step++) {
    const Vector2d next = turn * point;
    co_yield next - point;
    std::printf("misaligned by %d\n", int(reinterpret_cast<std::uintptr_t>(&next) % alignof(Vector2d)));
    point = next;
  }
}

template <class Derived>
MN_GENERATOR mn::Machine<typename Derived::Scalar> RowSums(const Eigen::MatrixBase<Derived>& m) {
  for (Eigen::Index index = 0; index < m.rows(); index++) {
    const auto row = m.row(index);
    co_yield row.sum();
    co_yield row(0);
  }
}

int main() {
  RunToEnd(Commas());
  RunToEnd(Expressions());
  Matrix2d turn;
  turn << 1, -2, 2, 1;
  for (const Vector2d& step : Orbit(turn, Vector2d(1, 0))) Show("step", step);
  for (const double value : RowSums(turn)) std::printf("%g\n", value);
}
