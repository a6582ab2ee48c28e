// Reads and writes whole files. What fails throws WrongCall.
#pragma once

#include <string>

namespace mn::tool {

[[noreturn]] void ThrowCannotWrite(const std::string& path, const std::string& reason);

/// A terminal, a pipe, or a link such as /dev/stdout: it is written in place and never removed.
bool IsStream(const std::string& path);

/// What cannot be removed stays: the run has a better error to report, or none.
void RemoveIfPossible(const std::string& path);

std::string ReadWholeFile(const std::string& path);

/// Readers see the old file or the new one, never a part.
void WriteAtomically(const std::string& path, const std::string& text);

/// In one piece, since other compiles may be appending too.
void AppendToFile(const std::string& path, const std::string& text);

}  // namespace mn::tool
