// What a user gave for one input: literals, which are parsed at once, and files, which are read
// later.
#pragma once

#include "runner/files/fingerprint.h"
#include "runner/values/file_names.h"

namespace kerf {

class Given {
 public:
  // The port must outlive it.
  explicit Given(const Port& port) : port_(&port) {}
  explicit Given(Port&&) = delete;

  // Once, or for a list any number of times. A relative path starts from `folder`. Throws an Error
  // if the text breaks the port's rules, or no reader fits.
  void add(const std::string& text, const Path& folder, Library& library);

  // One item's own way of reading its files.
  void pick(const Value::Named& option);

  const Port& port() const { return *port_; }
  const std::vector<Path>& files() const { return files_; }
  const ReadOptions& picks() const { return picks_; }
  // That of its first file, or of its folder of slices.
  std::string stem() const;
  // A fingerprint of the literals and of the names of the files, without their folders.
  std::uint64_t spelling() const { return spelling_.value(); }

  // The value, if no file is needed for it.
  Value literal() const;
  // See read_value.
  Value load(Library& library, const Cancellation* cancellation, const ReadOptions& options = {},
             std::string_view output = {}) const;

 private:
  Value assemble(const Values& parts) const;

  const Port* port_;
  Values parts_;  // An empty one stands for the next file.
  std::vector<Path> files_;
  Path slices_;  // The folder, if the files are the slices of one volume.
  ReadOptions picks_;
  Fingerprint spelling_;
};

}  // namespace kerf
