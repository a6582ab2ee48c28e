#include "driver/output.hpp"

#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "driver/paths.hpp"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mn::tool {
namespace {

namespace fs = llvm::sys::fs;

void RequireWritable(const std::string& path, const std::string& input) {
  if (IsStream(path)) return;
  if (IsSameFile(path, input)) ThrowCannotWrite(path, "it is the input");
  if (fs::is_directory(path)) ThrowCannotWrite(path, "it is a folder");
  const std::string folder = llvm::sys::path::parent_path(AbsolutePath(path)).str();
  if (!fs::is_directory(folder)) ThrowCannotWrite(path, "its folder does not exist");
  if (!fs::can_write(folder) || (fs::exists(path) && !fs::can_write(path))) {
    ThrowCannotWrite(path, "permission denied");
  }
}

void RemoveHeadersOtherThan(const std::string& folder, const std::vector<MirroredHeader>& kept) {
  if (fs::is_symlink_file(folder)) return;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const llvm::StringRef name = llvm::sys::path::filename(entry->path());
    if (llvm::none_of(kept, [&](const MirroredHeader& header) { return header.name == name; })) {
      RemoveIfPossible(entry->path());
    }
  }
  if (kept.empty() && fs::is_directory(folder)) RemoveIfPossible(folder);
}

}  // namespace

Output::Output(std::string source, std::string depfile, const std::string& input)
    : source_(std::move(source)), depfile_(std::move(depfile)) {
  RequireWritable(source_, input);
  if (depfile_.empty()) return;
  RequireWritable(depfile_, input);
  if (!IsStream(depfile_) && IsSameFile(depfile_, source_)) {
    ThrowCannotWrite(depfile_, "it is both the output and the depfile");
  }
}

const SourceFile* Output::FindFileAtRisk(const Unit& unit) const {
  const std::string folder = HeaderFolderOf(source_);
  for (const SourceFile& file : unit.files) {
    if (fs::equivalent(file.path, source_) || fs::equivalent(file.path, depfile_) ||
        fs::equivalent(llvm::sys::path::parent_path(file.path), folder)) {
      return &file;
    }
  }
  return nullptr;
}

void Output::WriteHeaders(const Mirror& mirror) const {
  const std::string folder = HeaderFolderOf(source_);
  if (!mirror.headers.empty()) {
    if (IsStream(source_)) ThrowCannotWrite(source_, "lowered headers need a folder beside the output");
    if (const std::error_code error = fs::create_directory(folder)) ThrowCannotWrite(folder, error.message());
  }
  for (const MirroredHeader& header : mirror.headers)
    WriteAtomically(folder + "/" + header.name, header.text);
  RemoveHeadersOtherThan(folder, mirror.headers);
}

void Output::Write(const Unit& unit, const Mirror& mirror, const std::string& dependencies) const {
  if (const SourceFile* file = FindFileAtRisk(unit)) ThrowCannotWrite(file->name, "the input includes it");
  try {
    WriteHeaders(mirror);
    if (!depfile_.empty()) WriteAtomically(depfile_, dependencies);
    // Last, so that whoever sees it sees the rest.
    WriteAtomically(source_, mirror.source);
  } catch (const WrongCall&) {
    Remove(unit);
    throw;
  }
}

void Output::Remove(const Unit& unit) const {
  if (FindFileAtRisk(unit) != nullptr) return;
  RemoveIfPossible(source_);
  RemoveIfPossible(depfile_);
  RemoveHeadersOtherThan(HeaderFolderOf(source_), {});
}

bool Output::WasLoweredFrom(const std::string& source, const std::string& input) {
  if (IsStream(source)) return false;
  const auto buffer = llvm::MemoryBuffer::getFile(source);
  if (!buffer) return false;
  llvm::StringRef text = (*buffer)->getBuffer();
  text.consume_front(kUtf8ByteOrderMark);
  return text.starts_with(LeadingLineDirective(input)) ||
         text.starts_with(LeadingLineDirective(AbsolutePath(input)));
}

}  // namespace mn::tool
