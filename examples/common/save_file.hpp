// Reads and writes a whole file. A crash or a power cut in mid-write leaves the old one.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <system_error>

/// Throws std::system_error.
inline std::string ReadFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// Throws std::system_error.
template <class Bytes>
void ReplaceFile(const std::string& path, const Bytes& bytes) {
  const std::string fresh = path + ".new";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(fresh.c_str(), "wb"), &std::fclose);
  // Without fsync, the new name could reach the disk before the bytes do.
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + fresh);
  std::filesystem::rename(fresh, path);
}
