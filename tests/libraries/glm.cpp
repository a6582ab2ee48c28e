// GLM's vectors are anonymous unions with constexpr operators that take references.
#include <cstdio>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <movenext/movenext.hpp>

#include "frames.hpp"

void Show(const char* label, const glm::vec3& v) {
  std::printf("%s: %.2f %.2f %.2f\n", label, v.x, v.y, v.z);
}

template <class Vector>
MN_GENERATOR mn::Machine<Vector> Tween(Vector from, Vector to, int steps) {
  const auto span = to - from;
  for (int step = 1; step <= steps; step++) co_yield from + span*(float(step) / float(steps));
}

struct Body {
  glm::vec3 position{1, 2, 3};

  MN_GENERATOR mn::Routine<float> Push() {
    co_yield nullptr;
    position.x += 10;
    co_return 2;
  }

  MN_GENERATOR mn::Routine<> Move() {
    constexpr glm::vec3 kUp(0, 1, 0);
    Show("by reference", position * co_await Push());
    Show("by value", glm::vec3(position.x, co_await Push(), position.r));
    position += kUp * co_await Later(3.0F) + glm::vec3(1);
    position[co_await Later(2)] = co_await Later(9.0F);
    Show("moved", position);

    glm::mat4 model = glm::translate(glm::mat4(1), co_await Later(glm::vec3(1, 2, 3)));
    const float* raw = glm::value_ptr(model);
    const glm::quat turn = glm::angleAxis(glm::radians(co_await Later(60.0F)), kUp);
    co_yield nullptr;
    Show("through a pointer", glm::make_vec3(raw + 12));
    Show("turned", turn * co_await Later(glm::vec3(1, 1, 0)));

    for (const glm::vec3 target = position * 2.0F; glm::distance(position, target) > 8;) {
      position = glm::mix(position, target, 0.5F);
      co_yield nullptr;
    }
    Show("near", position);
  }
};

int main() {
  for (const glm::vec3& point : Tween(glm::vec3(0), glm::vec3(2, 4, 8), 2)) Show("tween", point);
  Body body;
  RunToEnd(body.Move());
}
