// A node or pipeline, the outputs that are wanted of it, and the inputs that all its items share.
// It takes an item from files to files. `kerf run` is a job with one item.
#pragma once

#include <deque>
#include <set>

#include "runner/engine/run.h"
#include "runner/files/claims.h"
#include "runner/job/collector.h"
#include "runner/job/pattern.h"
#include "runner/job/reading.h"
#include "runner/job/settings.h"

namespace kerf {

class Job {
 public:
  struct Output {
    std::string name;
    Pattern file;  // Empty if the value is not to be written.
    bool print = false;
  };

  struct Options {
    std::vector<Setting> shared;
    std::vector<Output> outputs;
    std::vector<Observer*> observers;
    bool all_outputs = false;  // See PlanRequest.
    bool many_items = false;   // Then what depends on shared inputs alone is computed once.
    const Cancellation* cancellation = nullptr;
    ReadOptions reading;
    std::vector<const Collector*> collectors;
    // If set, it may change an item's inputs once they are read, or throw an Error. Any thread.
    std::function<void(const Item&, std::vector<Value::Named>&)> adjust;
  };

  // A plan for one way of giving inputs, and what it computes from the shared ones.
  struct Prepared {
    std::shared_ptr<const Plan> plan;
    bool is_protected = false;
    std::once_flag once;
    std::unique_ptr<Run> shared;
    std::set<std::pair<std::size_t, std::string>> writable;  // Outputs, and their extensions.
  };

  // An item that is ready to run.
  struct Task {
    const Plan& plan() const { return *prepared->plan; }

    Item item;
    GivenInputs inputs;  // Its own.
    Prepared* prepared = nullptr;
    std::vector<Path> outputs;                       // For each, its first file or nothing.
    std::vector<std::shared_ptr<Reading>> readings;  // For each input, after begin_reading().
  };

  // The states of a task's files: of all its inputs', and one for each of its outputs.
  struct Seen {
    std::vector<FileState> inputs;
    std::vector<FileState> outputs;
  };

  // An output, encoded but not yet stored.
  struct File {
    Path path;
    Value bytes;
    std::size_t output;
  };

  // Throws a Mistake if a shared input or an output is wrong.
  Job(const Signature& target, Options options, Library& library, FileClaims& claims);

  const Signature& target() const { return target_; }
  const Options& options() const { return options_; }
  const GivenInputs& shared_inputs() const { return shared_; }
  Library& library() const { return library_; }
  FileClaims& claims() const { return claims_; }
  bool cancelled() const {
    return options_.cancellation != nullptr && options_.cancellation->requested();
  }

  // Throws an Error if the item cannot run. Any thread.
  Task prepare(Item item);
  static Seen look_at_files(const Task& task);
  // Protects its inputs and claims its outputs, one task at a time. Throws a Mistake on a clash.
  void claim(const Task& task, const Seen& seen);

  // These two do what they can for an item that cannot run. Each file is with its input's name.
  std::vector<std::pair<std::string, Path>> input_files(const Item& item) const;
  Words existing_outputs(const Item& item) const;

  // One thread at a time. A task shares what it reads with the one before it, if that named the
  // same files and said that `more` would follow.
  void begin_reading(Task& task, bool more);

  // Any thread, after begin_reading(). See Reading.
  Index weight(const Task& task);
  // Reads, computes and encodes, and fills in the outcome but for its status.
  std::vector<File> make(Task& task, Outcome& outcome);

 private:
  Prepared& plan_for(const GivenInputs& own);
  Path file_of(const Output& output, const Item& item, const GivenInputs& own,
               std::size_t index) const;
  std::vector<Value::Named> read_inputs(Task& task);
  Values compute(Prepared& prepared, Values inputs);
  void collect(const Values& values, const Item& item, const std::vector<Value::Named>& inputs,
               Outcome& outcome) const;
  std::vector<File> encode(const Values& values, const Task& task, Outcome& outcome);

  const Signature& target_;
  Options options_;
  Library& library_;
  FileClaims& claims_;
  Words wanted_;  // The names of the outputs, and then of those that only collectors need.
  GivenInputs shared_;
  std::deque<Reading> shared_readings_;
  std::vector<std::shared_ptr<Reading>> last_readings_;
  std::mutex mutex_;
  std::map<Words, Prepared> plans_;  // By the plan_key of their own inputs.
};

// The fields that every output pattern may use.
inline const Words standard_fields{"stem", "item", "index"};

}  // namespace kerf
