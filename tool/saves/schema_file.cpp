#include "saves/schema_file.hpp"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "saves/json_text.hpp"

namespace mn::tool {
namespace json = llvm::json;

namespace {

constexpr const char* kVersionKey = "movenextSchema";
constexpr int kVersion = 1;

// Each lists the members of one object, for writing and for reading.

template <class Map>
void MapMembers(Map& map, TypeSchema::Part& part) {
  map("name", part.name)("type", part.type, -1)("value", part.value)("hasDefault", part.hasDefault)(
      "bits", part.bits);
}

template <class Map>
void MapMembers(Map& map, TypeSchema& type) {
  map("kind", type.kind, stored::Form::Kind::Record)("name", type.name)("parts", type.parts);
  map("bits", type.range.bits)("signed", type.range.isSigned)("real", type.range.isReal);
  map("mayBeNull", type.mayBeNull)("target", type.target);
}

template <class Map>
void MapMembers(Map& map, PointSchema& point) {
  map("name", point.label)("tokens", point.tokens)("waitsOn", point.waitsOn);
}

template <class Map>
void MapMembers(Map& map, LocalSchema& local) {
  map("name", local.name)("type", local.type, -1)("firstState", local.firstState, INT_MIN);
  map("lastState", local.lastSaved, INT_MAX)("guard", local.isGuard);
}

template <class Map>
void MapMembers(Map& map, FunctionSchema& function) {
  map("name", function.name)("parameters", function.parameters)("kind", function.kind)("fingerprint",
                                                                                       function.fingerprint);
  map("suspensions", function.points)("locals", function.locals)("events", function.events)("types",
                                                                                            function.types);
}

/// Leaves out a member that has its usual value.
class MemberWriter {
 public:
  explicit MemberWriter(json::OStream& out) : out_(out) {}

  template <class T>
  MemberWriter& operator()(const char* key, T& value, const T& usual = {}) {
    if (value != usual) out_.attribute(key, ValueOf(value));
    return *this;
  }
  template <class T>
  MemberWriter& operator()(const char* key, std::vector<T>& items) {
    if (items.empty()) return *this;
    out_.attributeArray(key, [&] {
      for (T& item : items) out_.object([&] { MapMembers(*this, item); });
    });
    return *this;
  }

 private:
  static json::Value ValueOf(const json::Value& plain) { return plain; }
  static json::Value ValueOf(const std::string& text) { return AsUtf8(text); }
  /// Many readers of JSON would round it.
  static json::Value ValueOf(std::uint64_t& hash) { return llvm::utohexstr(hash, true); }
  static json::Value ValueOf(stored::Form::Kind kind) {
    return llvm::StringRef(stored::Form::kKindNames[static_cast<std::size_t>(kind)]);
  }

  json::OStream& out_;
};

class MemberReader {
 public:
  MemberReader(const json::Value& value, bool& isValid) : object_(value.getAsObject()), isValid_(isValid) {
    isValid_ &= object_ != nullptr;
  }

  template <class T>
  MemberReader& operator()(const char* key, T& member, const T& usual = {}) {
    const json::Value* const value = object_ != nullptr ? object_->get(key) : nullptr;
    member = usual;
    if (value != nullptr) isValid_ &= Read(*value, member);
    return *this;
  }

 private:
  template <class T>
  bool Read(const json::Value& value, T& plain) {
    json::Path::Root root;
    return json::fromJSON(value, plain, root);
  }
  template <class T>
  bool Read(const json::Value& value, std::vector<T>& items) {
    if (value.getAsArray() == nullptr) return false;
    for (const json::Value& item : *value.getAsArray()) {
      MemberReader inner(item, isValid_);
      MapMembers(inner, items.emplace_back());
    }
    return true;
  }
  static bool Read(const json::Value& value, unsigned& bits) {
    bits = std::min<std::uint64_t>(value.getAsUINT64().value_or(UINT_MAX), UINT_MAX);
    return bits <= 64;
  }
  static bool Read(const json::Value& value, std::uint64_t& hash) {
    return llvm::to_integer(value.getAsString().value_or(""), hash, 16);
  }
  static bool Read(const json::Value& value, stored::Form::Kind& kind) {
    const auto& names = stored::Form::kKindNames;
    const auto found = llvm::find(names, std::string_view(value.getAsString().value_or("")));
    kind = static_cast<stored::Form::Kind>(found - names.begin());
    return found != names.end();
  }

  const json::Object* object_;
  bool& isValid_;
};

bool HasEveryType(const FunctionSchema& function) {
  const auto isKnown = [&](const auto& typed) {
    return static_cast<std::size_t>(typed.type) < function.types.size();
  };
  return llvm::all_of(function.locals, isKnown) && llvm::all_of(function.events, isKnown) &&
         llvm::all_of(function.types, [&](const TypeSchema& type) {
           return type.kind == stored::Form::Kind::Enum || llvm::all_of(type.parts, isKnown);
         });
}

}  // namespace

std::string FormatSchema(const Schema& schema) {
  std::vector<FunctionSchema> functions;
  llvm::append_range(functions, llvm::make_second_range(schema));
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream, 2);
  out.object([&] {
    out.attribute(kVersionKey, kVersion);
    MemberWriter{out}("functions", functions);
  });
  return text + '\n';
}

llvm::Expected<Schema> ParseSchema(llvm::StringRef text) {
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value) return value.takeError();
  bool isValid = true;
  int version = 0;
  std::vector<FunctionSchema> functions;
  MemberReader(*value, isValid)(kVersionKey, version)("functions", functions);
  if (version > kVersion) return llvm::createStringError("it was written by a later movenext");
  if (!isValid || version != kVersion || !llvm::all_of(functions, HasEveryType))
    return llvm::createStringError("it is not as 'movenext schema' writes one");
  Schema schema;
  for (const FunctionSchema& function : functions) schema[function.name + function.parameters] = function;
  return schema;
}

}  // namespace mn::tool
