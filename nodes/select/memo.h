// The regions that strokes took in the last correction, so that one more stroke costs one more cut.
#pragma once

#include <kerf/equal.h>
#include <kerf/labels.h>

#include <algorithm>
#include <mutex>

namespace kerf::select {

class KnownRegions {
 public:
  // `scene` is all that a dispute's look and belief are cropped from, and the reach.
  void begin(Value scene) {
    last_ = std::exchange(now_, {});
    if (!same_contents(scene, scene_)) last_.clear();
    scene_ = std::move(scene);
  }

  // What `cut()` gives, which must depend on the scene and the key alone. Any thread.
  template <class Cut>
  Mask region(const Value& key, const Cut& cut) {
    const auto known = std::ranges::find_if(
        last_, [&](const Known& other) { return same_contents(other.key, key); });
    Mask found = known != last_.end() ? known->region : cut();
    const std::scoped_lock lock(mutex_);
    now_.push_back({key, found});
    return found;
  }

 private:
  struct Known {
    Value key;
    Mask region;
  };

  Value scene_;
  std::vector<Known> last_;
  std::vector<Known> now_;
  std::mutex mutex_;
};

}  // namespace kerf::select
