#include "saves/value_dumper.hpp"

#include <cmath>

#include "llvm/ADT/StringExtras.h"
#include "saves/json_text.hpp"

namespace mn::tool {
using stored::Major;

void ValueDumper::Under(llvm::StringRef key, llvm::function_ref<void()> write) {
  out.attributeBegin(AsUtf8(key));
  write();
  out.attributeEnd();
}

void ValueDumper::Repeat(std::size_t count, llvm::function_ref<void()> write) {
  out.array([&] {
    for (; count != 0 && !in.HasFailed(); count--) write();
  });
}

void ValueDumper::Name(llvm::StringRef key) { out.attribute(key, AsUtf8(file.ReadName())); }

bool ValueDumper::Null() {
  if (!in.HasFailed() && !in.TakeNull()) return false;
  out.value(nullptr);
  return true;
}

void ValueDumper::Number(const stored::AnyNumber& number) {
  using Kind = stored::AnyNumber::Kind;
  if (number.kind == Kind::Unsigned) return out.value(number.whole);
  if (number.kind == Kind::Negative) {
    in.Require(number.whole <= INT64_MAX);
    return out.value(static_cast<std::int64_t>(number.Bits()));
  }
  if (std::isfinite(number.real)) return out.value(number.real);
  out.value(std::isnan(number.real) ? "nan" : number.real < 0 ? "-inf" : "inf");
}

void ValueDumper::Scalar() {
  if (Null()) return;
  if (in.IsBool()) return out.value(in.Bool());
  if (!in.IsText()) return Number(in.Number());
  const llvm::StringRef text = in.Text();
  if (llvm::json::isUTF8(text)) return out.value(text);
  out.object([&] { out.attribute("bytes", llvm::toHex(text)); });
}

void ValueDumper::Path() {
  if (Null()) return;
  const char* const path = in.Position();
  in.Require(in.Is(Major::Array));
  in.Skip();
  constexpr std::size_t kLongestPath = 4096;
  out.value(in.HasFailed() ? "" : "&" + AsUtf8(file.TextOfPath(path, kLongestPath)));
}

void ValueDumper::Frame() {
  if (Null()) return;
  const std::size_t count = in.Array();
  const std::size_t number = in.Below(file.points.size());
  if (in.HasFailed() || !in.Require(count == 1 + file.points[number].variables.size()))
    return out.value(nullptr);
  const stored::Point& point = file.points[number];
  out.object([&] {
    out.attribute("function", AsUtf8(stored::Text(point.function, point.parameters)));
    out.attribute("point", AsUtf8(point.Name()));
    out.attributeObject("locals", [&] {
      for (const stored::Variable& variable : point.variables) {
        if (!in.HasFailed()) Under(variable.name, [&] { Value(*variable.form); });
      }
    });
  });
}

void ValueDumper::Value(const stored::Form& form) {
  switch (form.kind) {
    case stored::Form::Kind::Number:
    case stored::Form::Kind::Text:
    case stored::Form::Kind::Handle: return Scalar();
    case stored::Form::Kind::Enum: return Enumerator(form);
    case stored::Form::Kind::Pointer: return in.IsText() ? Scalar() : Path();
    default: break;
  }
  in.Require(++depth_ <= stored::kDeepest);
  if (!Null()) Compound(form);
  depth_--;
}

void ValueDumper::Enumerator(const stored::Form& form) {
  const stored::AnyNumber number = in.Number();
  const auto named = llvm::find_if(form.parts, [&](const stored::Form::Part& part) {
    return static_cast<std::uint64_t>(part.value) == number.Bits();
  });
  named != form.parts.end() ? out.value(AsUtf8(named->name)) : Number(number);
}

void ValueDumper::Compound(const stored::Form& form) {
  if (form.kind == stored::Form::Kind::List) return List(form);
  if (form.kind == stored::Form::Kind::Frames) return Repeat(in.Array(), [this] { Frame(); });
  if (form.kind == stored::Form::Kind::View && in.IsText()) return Scalar();
  in.ArrayOf(form.kind == stored::Form::Kind::Record ? form.parts.size() : 2);
  out.object([&] {
    if (form.kind == stored::Form::Kind::View) {
      Under("first", [this] { Path(); });
      Scalar("count");
    } else if (form.kind == stored::Form::Kind::Pause) {
      Scalar(in.Bool() ? "coroutine" : "owner");
    } else if (form.kind == stored::Form::Kind::Choice) {
      const std::size_t part = in.Below(form.parts.size());
      if (!in.HasFailed())
        Under(form.parts.size() == 1 ? "value" : std::to_string(part),
              [&] { Value(*form.parts[part].form); });
    } else {
      for (std::size_t part = 0; part < form.parts.size() && !in.HasFailed(); part++)
        Under(form.parts[part].name, [&] { Value(*form.parts[part].form); });
    }
  });
}

void ValueDumper::List(const stored::Form& form) {
  const auto elements = [&] {
    const std::size_t count = in.Array();
    in.Require(count % form.parts.size() == 0);
    Repeat(count / form.parts.size(), [&] {
      if (form.parts.size() == 1) return Value(*form.parts.front().form);
      out.object([&] {
        Under("key", [&] { Value(*form.parts.front().form); });
        Under("value", [&] { Value(*form.parts.back().form); });
      });
    });
  };
  if (!in.Is(Major::Map)) return elements();
  in.Require(in.Count(Major::Map) == 1);
  out.object([&] {
    Scalar("capacity");
    Under("elements", elements);
  });
}

}  // namespace mn::tool
