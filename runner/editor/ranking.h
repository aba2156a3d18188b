// Finds each item's `confidence`, on a thread that gives way to all else.
#pragma once

#include <thread>

#include "runner/editor/album.h"

namespace kerf::editor {

class Ranking {
 public:
  static constexpr double failed = -1;

  // A manifest's column `confidence` saves running the pipeline. `album` must outlive it.
  Ranking(const Album& album, std::shared_ptr<Edition> edition);
  Ranking(const Ranking&) = delete;
  Ranking& operator=(const Ranking&) = delete;
  ~Ranking();

  // Whether there is a confidence to go by.
  bool is_on() const { return thread_.joinable(); }
  // Those that are known so far, from the item `first` on.
  std::vector<double> since(Index first);

 private:
  double confidence_of(const Item& item);

  const Album& album_;
  std::shared_ptr<Edition> edition_;
  Cancellation cancellation_;
  std::mutex mutex_;
  std::vector<double> known_;
  std::thread thread_;
};

}  // namespace kerf::editor
