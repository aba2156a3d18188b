// Puts one output of a batch over time or depth together again, as one file.
#pragma once

#include "runner/job/collector.h"
#include "runner/values/formats.h"

namespace kerf {

class JoinedStack final : public Collector {
 public:
  // `along` is "time" or "slice".
  JoinedStack(std::string output, Path file, std::string along, Library& library)
      : output_(std::move(output)),
        file_(std::move(file)),
        along_(std::move(along)),
        library_(library) {}

  std::string recipe() const override { return "stack"; }
  Words outputs() const override { return {output_}; }
  std::vector<Path> files() const override { return {file_}; }

  std::string piece(const Material& material) const override;
  void add(const Item& item, const Outcome& outcome, std::string_view piece) override;
  void finish() override;

 private:
  std::string output_;
  Path file_;
  std::string along_;
  Library& library_;
  Values parts_;
};

}  // namespace kerf
