#include "file.hpp"

#include "sums.hpp"

namespace mn::detail::save {
namespace {

/// The tag that says "this is CBOR", an array of four, and its first item.
constexpr std::string_view kOpening = "\xD9\xD9\xF7\x84\x68movenext";
constexpr std::size_t kCrcSize = 5;
constexpr std::size_t kLongestHeads = 10;
constexpr std::size_t kTables = 3;
constexpr std::size_t kSectionsOfScheduler = 7;

std::array<char, kCrcSize> CrcItem(std::string_view bytes) {
  const std::uint32_t crc = Crc32(bytes);
  return {'\x44', static_cast<char>(crc >> 24U), static_cast<char>(crc >> 16U), static_cast<char>(crc >> 8U),
          static_cast<char>(crc)};
}

void Append(std::vector<std::byte>& bytes, std::string_view more) {
  const auto* const first = reinterpret_cast<const std::byte*>(more.data());
  bytes.insert(bytes.end(), first, first + more.size());
}

}  // namespace

std::size_t FileWriter::NumberOf(std::string_view name) {
  const auto [known, isNew] = names_.try_emplace(name, names_.size());
  if (isNew) nameItems_.Text(name);
  return known->second;
}

std::size_t FileWriter::NumberOf(const Form& form) {
  const auto [known, isNew] = formNumbers_.try_emplace(identityOf_(form), forms_.size());
  if (isNew) forms_.push_back(&form);
  return known->second;
}

std::size_t FileWriter::NumberOf(const Point& point) {
  const auto [known, isNew] = points_.try_emplace(&point, points_.size());
  if (!isNew) return known->second;
  Encoder& out = pointItems_;
  out.Array(9);
  out.Unsigned(NumberOf(point.function));
  out.Unsigned(NumberOf(point.parameters));
  out.Unsigned(point.fingerprint);
  out.Unsigned(point.position);
  out.Unsigned(NumberOf(point.label));
  out.Unsigned(NumberOf(point.tokens));
  out.Bool(point.isUnique);
  out.Unsigned(NumberOf(point.waitsOn));
  out.Array(point.variables.size());
  for (const Variable& variable : point.variables) {
    out.Array(3);
    out.Unsigned(NumberOf(variable.name));
    out.Unsigned(NumberOf(*variable.form));
    out.Bool(variable.isGuard);
  }
  return known->second;
}

void FileWriter::WriteForms(Encoder& out) {
  // NOLINTNEXTLINE(modernize-loop-convert): the parts add forms.
  for (std::size_t number = 0; number < forms_.size(); ++number) {
    const Form& form = *forms_[number];
    out.Array(3);
    out.Unsigned(static_cast<unsigned>(form.kind));
    out.Unsigned(NumberOf(form.name));
    out.Array(form.parts.size());
    for (const Form::Part& part : form.parts) {
      out.Array(2);
      out.Unsigned(NumberOf(part.name));
      part.form != nullptr ? out.Unsigned(NumberOf(*part.form)) : out.Signed(part.value);
    }
  }
}

std::vector<std::byte> FileWriter::Finish(std::initializer_list<Section> sections) {
  Encoder formItems;
  WriteForms(formItems);
  Encoder head;
  head.Raw(kOpening);
  head.Unsigned(kFormat);
  head.Head(Major::Map, kTables + sections.size());
  const auto writeTable = [&](std::string_view key, std::size_t count, const Encoder& items) {
    head.Text(key);
    head.Array(count);
    head.Raw(items.Written());
  };
  writeTable("names", names_.size(), nameItems_);
  writeTable("types", forms_.size(), formItems);
  writeTable("points", points_.size(), pointItems_);

  std::size_t size = head.Size() + kCrcSize;
  for (const Section& section : sections) size += kLongestHeads + section.key.size() + section.items.Size();
  std::vector<std::byte> bytes;
  bytes.reserve(size);
  for (const Section& section : sections) {
    head.Text(section.key);
    head.Array(section.count);
    Append(bytes, head.Written());
    Append(bytes, section.items.Written());
    head.Truncate(0);
  }
  const auto crc = CrcItem({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  Append(bytes, {crc.data(), crc.size()});
  return bytes;
}

std::string File::Open(std::string_view whole) {
  bytes = whole;
  if (bytes.size() > kLargestFile) return "the save is larger than the limit of 1 GiB";
  if (bytes.substr(0, kOpening.size()) != kOpening.substr(0, bytes.size()))
    return "these bytes are not a movenext save";
  if (bytes.size() <= kOpening.size() + kCrcSize) return "the save is cut short";
  const std::string_view summed = bytes.substr(0, bytes.size() - kCrcSize);
  in = Decoder(summed.substr(kOpening.size()));
  // First, since a later format may have another sum.
  const std::uint64_t format = in.Unsigned();
  if (format > kFormat) {
    return Text("the save is of format ", std::to_string(format), ", and this build reads up to format ",
                std::to_string(kFormat));
  }
  in.Require(format == kFormat);
  if (bytes.substr(summed.size()) != std::string_view(CrcItem(summed).data(), kCrcSize))
    return "the save is damaged or cut short: its CRC is wrong";

  const std::size_t sections = in.Count(Major::Map);
  isOfGenerator_ = sections == kTables + 1;
  in.Require(isOfGenerator_ || sections == kTables + kSectionsOfScheduler);
  names.resize(Enter("names"));
  for (std::string_view& name : names) in.Require((name = in.Text()).size() <= kLongestName);
  forms.resize(Enter("types"));
  for (Form& form : forms) {
    in.ArrayOf(3);
    form.kind = static_cast<Form::Kind>(in.Below(Form::kKindNames.size()));
    form.name = ReadName();
    ReadParts(form);
  }
  points.resize(Enter("points"));
  for (Point& point : points) ReadPoint(point);
  return in.HasFailed() ? Text(kDamaged, ": its tables cannot be read") : "";
}

std::string File::TextOfPath(const char* path, std::size_t limit) const {
  Decoder steps = From(path);
  std::size_t count = steps.Array();
  std::string text;
  if (count == 2 && steps.TakeNull())
    return steps.TakeNull() ? "the event of a destroyed owner"
                            : Text("the event of owner ", std::to_string(steps.Unsigned()));
  if (count >= 2 && steps.Is(Major::Unsigned)) {
    text = Text("coroutine ", std::to_string(steps.Unsigned()));
    text += Text(", frame ", std::to_string(steps.Unsigned()));
    count -= 2;
  }
  for (; count != 0 && text.size() <= limit && !steps.HasFailed(); --count) {
    if (steps.Is(Major::Negative)) {
      const std::uint64_t number = steps.Head(Major::Negative);
      text += Text(text.empty() ? "" : ".",
                   number < names.size() ? names[static_cast<std::size_t>(number)] : "?");
    } else if (steps.IsText()) {
      text += Text("[\"", steps.Text().substr(0, limit), "\"]");
    } else {
      text += steps.TakeNull() ? ".end()" : Text("[", std::to_string(steps.Unsigned()), "]");
    }
  }
  return text;
}

void File::ReadParts(Form& form) {
  form.parts.resize(in.Array());
  for (Form::Part& part : form.parts) {
    in.ArrayOf(2);
    part.name = ReadName();
    if (form.kind == Form::Kind::Enum) {
      part.value = static_cast<std::int64_t>(in.Number().Bits());
    } else {
      part.form = ReadForm();
    }
  }
  if (form.kind == Form::Kind::List) in.Require(form.parts.size() == 1 || form.parts.size() == 2);
}

void File::ReadPoint(Point& point) {
  in.ArrayOf(9);
  point.function = ReadName();
  point.parameters = ReadName();
  point.fingerprint = in.Unsigned();
  point.position = in.Below(kLargestFile);
  point.label = ReadName();
  point.tokens = ReadName();
  point.isUnique = in.Bool();
  point.waitsOn = ReadName();
  point.variables.resize(in.Array());
  for (Variable& variable : point.variables) {
    in.ArrayOf(3);
    variable.name = ReadName();
    variable.form = ReadForm();
    variable.isGuard = in.Bool();
  }
}

}  // namespace mn::detail::save
