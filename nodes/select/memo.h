// The partial results of a node's last call, so that one more stroke costs only what it changes.
#pragma once

#include <kerf/equal.h>

#include <map>
#include <mutex>

namespace kerf::select {

template <class Key, class Result>
class Memo {
 public:
  // Starts a call. `scene` is all that results depend on beside their keys.
  void begin(Value scene) {
    last_ = std::exchange(now_, {});
    if (!same_contents(scene, scene_)) last_.clear();
    scene_ = std::move(scene);
  }

  // What `make()` gives. Any thread may call it.
  template <class Make>
  Result get(Key key, const Make& make) {
    const auto known = last_.find(key);
    Result result = known != last_.end() ? known->second : make();
    const std::scoped_lock lock(mutex_);
    now_.emplace(std::move(key), result);
    return result;
  }

 private:
  Value scene_;
  std::map<Key, Result> last_;
  std::map<Key, Result> now_;
  std::mutex mutex_;
};

}  // namespace kerf::select
