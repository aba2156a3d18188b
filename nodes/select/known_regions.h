// The regions that strokes took in the last correction, so that one more stroke costs one more cut.
#pragma once

#include <kerf/equal.h>

#include <algorithm>
#include <mutex>

#include "nodes/select/stroke_region.h"

namespace kerf::select {

class KnownRegions {
 public:
  // `scene` is all that a dispute's look and belief are cropped from, and the reach.
  void begin(Value scene) {
    last_ = std::exchange(now_, {});
    if (!same_contents(scene, scene_)) last_.clear();
    scene_ = std::move(scene);
  }

  // The same as region_of_stroke. Any thread.
  Mask region(const Dispute& dispute, bool for_object, double reach, Context& context) {
    const Value key =
        Value::list({to_value(for_object), to_value(dispute.share), dispute.stroke.value(),
                     dispute.open.value(), dispute.opposed.value()});
    const auto known = std::ranges::find_if(
        last_, [&](const Known& other) { return same_contents(other.key, key); });
    Mask found = known != last_.end() ? known->region : region_of_stroke(dispute, reach, context);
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
