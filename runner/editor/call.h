// The arguments of kerf edit, and how kerf hands them to the server's program.
#pragma once

#include "runner/words.h"

namespace kerf::editor {

struct EditCall {
  static EditCall from(const Words& words) {
    constexpr std::ptrdiff_t fixed = 6;
    const auto settings_end = words.begin() + fixed + std::stoi(words.at(fixed - 1));
    return {words[0],
            words[1],
            words[2],
            std::stoi(words[3]),
            std::stoi(words[4]),
            {words.begin() + fixed, settings_end},
            {settings_end, words.end()}};
  }
  Words words() const {
    Words all{target,
              manifest,
              folder,
              std::to_string(port),
              std::to_string(threads),
              std::to_string(settings.size())};
    all.insert(all.end(), settings.begin(), settings.end());
    all.insert(all.end(), outputs.begin(), outputs.end());
    return all;
  }

  std::string target;
  std::string manifest;
  std::string folder = "kerf-edits";
  int port = 0;
  int threads = 0;
  Words settings;  // NAME=VALUE
  Words outputs;   // NAME=FILE
};

}  // namespace kerf::editor
