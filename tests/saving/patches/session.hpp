// What two builds of one game share.
#pragma once

#include <cstdio>
#include <fstream>
#include <iterator>
#include <movenext/movenext.hpp>
#include <movenext/save.hpp>
#include <string>

struct Log {
  void Add(const std::string& word) { text += " " + word; }
  void Add(long long number) { Add(std::to_string(number)); }
  std::string text;
};

struct Session {
  Session() { names.Add("log", log); }

  void Save(const std::string& path) const {
    const std::vector<std::byte> bytes = mn::Save(scheduler, names);
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  }

  /// Prints what the scripts log until they end, or why they cannot.
  void Resume(const std::string& path, const mn::LoadOptions& options = {}) {
    std::ifstream file(path, std::ios::binary);
    try {
      const std::string bytes(std::istreambuf_iterator<char>(file), {});
      for (const mn::DroppedCoroutine& each : mn::Load(scheduler, bytes, names, options).dropped)
        log.Add("[dropped " + each.function + " of '" + each.owner + "': " + each.reason + "]");
      for (int frame = 0; frame < 100 && scheduler.Count() != 0; frame++) Tick();
    } catch (const mn::LoadError& error) {
      log.Add(error.what());
    }
    std::printf("%s:%s\n", path.c_str(), log.text.c_str());
  }

  void Tick() { scheduler.Tick(0.25); }

  Log log;
  mn::Names names;
  mn::Scheduler scheduler;
};
