#include "runner/job/job.h"

#include <algorithm>

#include "runner/files/disk.h"
#include "runner/pipeline/planner.h"
#include "runner/stopwatch.h"

namespace kerf {
namespace {

std::string input_role(const std::string& name) { return concat("input '", name, "'"); }
std::string output_role(const Job::Output& output) { return concat("output '", output.name, "'"); }

}  // namespace

Job::Job(const Signature& target, Options options, Library& library, FileClaims& claims)
    : target_(target), options_(std::move(options)), library_(library), claims_(claims) {
  for (const Output& output : options_.outputs) {
    const ValueType type = output_type(target_, output.name);
    if (output.file.uses("index") && type.lists == 0) {
      throw Mistake("{index} numbers the items of a list, but output '", output.name,
                    "' is not one.");
    }
  }
  wanted_ = names_of(options_.outputs);
  for (const Collector* collector : options_.collectors) {
    for (const std::string& name : collector->outputs()) {
      output_type(target_, name);
      if (std::ranges::count(wanted_, name) == 0) wanted_.push_back(name);
    }
  }
  shared_ = read_settings(options_.shared, target_, library_);
  for (const auto& [name, given] : shared_) {
    for (const Path& file : given.files()) claims_.protect(file, input_role(name));
    shared_readings_.emplace_back(given, library_);
  }
}

Job::Prepared& Job::plan_for(const GivenInputs& own) {
  PlanRequest varying;  // The rest is the same for all items.
  for (const auto& [name, given] : own)
    varying.inputs.push_back({name, given.port().steers ? given.literal() : Value()});
  const Words key = plan_key(target_, varying);
  const std::scoped_lock lock(mutex_);
  Prepared& prepared = plans_[key];
  if (prepared.plan) return prepared;

  PlanRequest request{{}, wanted_, options_.all_outputs};
  request.optional_outputs.assign(wanted_.begin() + std::ssize(options_.outputs), wanted_.end());
  for (const auto& [name, given] : shared_) request.inputs.push_back({name, given.literal()});
  request.inputs.insert(request.inputs.end(), varying.inputs.begin(), varying.inputs.end());
  prepared.plan = make_plan(target_, request, library_);
  return prepared;
}

Path Job::file_of(const Output& output, const Item& item, const GivenInputs& own,
                  std::size_t index) const {
  return output.file.expand([&](const std::string& field) -> std::string {
    if (const auto cell = item.fields.find(field); cell != item.fields.end()) return cell->second;
    if (field != "stem") return field == "item" ? concat(item.number) : concat(index);
    // An input that all items share would give them all one name.
    for (const GivenInputs* inputs : {&own, &shared_}) {
      for (const Port& port : target_.inputs) {
        const auto input = std::ranges::find(*inputs, port.name, &GivenInputs::value_type::first);
        if (input != inputs->end() && !input->second.files().empty()) return input->second.stem();
      }
    }
    throw Error("{stem} is the stem of an input file, but there is none.");
  });
}

Job::Task Job::prepare(Item item) {
  Task task{std::move(item)};
  task.inputs = read_settings(task.item.settings, target_, library_);
  task.prepared = &plan_for(task.inputs);
  for (const Output& output : options_.outputs) {
    const std::size_t i = task.outputs.size();
    const Path& file = task.outputs.emplace_back(
        output.file.empty() ? Path() : file_of(output, task.item, task.inputs, 0));
    if (file.empty()) continue;
    const std::pair format(i, extension_of(file));
    const std::scoped_lock lock(mutex_);
    if (task.prepared->writable.contains(format)) continue;
    const ValueType type = task.plan().output_types[i];
    writer_for(output.file.uses("index") ? type.item() : type, file, library_);
    task.prepared->writable.insert(format);
  }
  return task;
}

void Job::claim(const Task& task, const Seen& seen) {
  if (!std::exchange(task.prepared->is_protected, true)) {
    for (const Path& file : task.plan().files) claims_.protect(file, "read by the pipeline");
  }
  auto state = seen.inputs.begin();
  for (const auto& [name, given] : task.inputs) {
    for (const Path& file : given.files()) claims_.protect(file, input_role(name), &*state++);
  }
  for (std::size_t i = 0; i < task.outputs.size(); ++i) {
    if (task.outputs[i].empty()) continue;
    claims_.claim(task.outputs[i], output_role(options_.outputs[i]), task.item.number,
                  &seen.outputs[i]);
  }
}

Job::Seen Job::look_at_files(const Task& task) {
  Seen seen;
  for (const auto& [name, given] : task.inputs) {
    for (const Path& file : given.files()) seen.inputs.push_back(look_at(file.native()));
  }
  for (const Path& file : task.outputs)
    seen.outputs.push_back(file.empty() ? FileState() : look_at(file.native()));
  return seen;
}

std::vector<std::pair<std::string, Path>> Job::input_files(const Item& item) const {
  std::vector<std::pair<std::string, Path>> files;
  for (const Setting& setting : item.settings) {
    if (setting.text.empty() ||
        !names_file(setting.text, *input_port(target_, setting.name).type.element))
      continue;
    for (Path& file : match_files(setting.folder, setting.text))
      files.emplace_back(setting.name, std::move(file));
  }
  return files;
}

Words Job::existing_outputs(const Item& item) const {
  GivenInputs readable;
  for (const Setting& setting : item.settings) {
    try {
      readable.push_back(read_settings({setting}, target_, library_).at(0));
    } catch (const Error&) {
      // The others may be enough for the names.
    }
  }
  Words files;
  for (const Output& output : options_.outputs) {
    try {
      for (std::size_t i = 0; !output.file.empty() && (i == 0 || output.file.uses("index")); ++i) {
        std::string file = file_of(output, item, readable, i);
        if (!look_at(file).regular()) break;
        files.push_back(std::move(file));
      }
    } catch (const Error&) {
      // It has no name, and so no file.
    }
  }
  return files;
}

void Job::begin_reading(Task& task, bool more) {
  for (const auto& [name, given] : task.inputs) {
    const auto same = std::ranges::find_if(last_readings_, [&own = given](const auto& reading) {
      const Given& last = reading->given();
      return &last.port() == &own.port() && last.files() == own.files();
    });
    const Reading* sibling = same != last_readings_.end() ? same->get() : nullptr;
    const bool is_same = sibling != nullptr && sibling->given().spelling() == given.spelling();
    task.readings.push_back(is_same ? *same : std::make_shared<Reading>(given, library_, sibling));
  }
  last_readings_.clear();
  if (more) last_readings_ = task.readings;
}

Index Job::weight(const Task& task) {
  Index weight = 0;
  for (Reading& reading : shared_readings_) weight += reading.weight(options_.reading);
  for (const auto& reading : task.readings) weight += reading->weight(options_.reading);
  return weight;
}

std::vector<Value::Named> Job::read_inputs(Task& task) {
  std::vector<Value::Named> inputs;
  const auto read = [&](const std::string& name, Reading& reading) {
    inputs.push_back({name, reading.value(options_.cancellation, options_.reading)});
  };
  for (std::size_t i = 0; i < shared_.size(); ++i) read(shared_[i].first, shared_readings_[i]);
  for (std::size_t i = 0; i < task.inputs.size(); ++i)
    read(task.inputs[i].first, *task.readings[i]);
  task.readings.clear();
  return inputs;
}

Values Job::compute(Prepared& prepared, Values inputs) {
  Run::Options options{options_.cancellation, options_.observers};
  if (options_.many_items) {
    std::call_once(prepared.once, [&] {
      Values known;
      for (Reading& reading : shared_readings_)
        known.push_back(reading.value(options_.cancellation, options_.reading));
      known.resize(inputs.size(), Run::pending());
      prepared.shared = std::make_unique<Run>(
          prepared.plan, Run::Options{options.cancellation, options.observers, true});
      try {
        prepared.shared->execute(std::move(known));
      } catch (const std::exception&) {
        // Each item will meet the same failure, and report it as its own.
      }
    });
    options.shared = prepared.shared.get();
  }
  return Run(prepared.plan, std::move(options)).execute(std::move(inputs));
}

void Job::collect(const Values& values, const Item& item, const std::vector<Value::Named>& inputs,
                  Outcome& outcome) const {
  for (const Collector* collector : options_.collectors) {
    Collector::Material material{item, inputs};
    for (const std::string& name : collector->outputs()) {
      material.outputs.push_back(values[std::ranges::find(wanted_, name) - wanted_.begin()]);
    }
    outcome.pieces.push_back(collector->piece(material));
  }
}

std::vector<Job::File> Job::encode(const Values& values, const Task& task, Outcome& outcome) {
  std::vector<File> files;
  for (std::size_t i = 0; i < options_.outputs.size(); ++i) {
    const Output& output = options_.outputs[i];
    if (!values[i])
      throw Error("output '", output.name, "' has no value, for its loop ran no round.");
    if (output.print) outcome.printed.push_back({output.name, printed_value(values[i], library_)});
    if (output.file.empty()) continue;
    Outcome::Written& written =
        outcome.written.emplace_back(Outcome::Written{output.name, {}, output.file.uses("index")});
    for (std::size_t index = 0; index < (written.is_list ? values[i].size() : 1); ++index) {
      const Path file =
          index == 0 ? task.outputs[i] : file_of(output, task.item, task.inputs, index);
      if (index > 0) claims_.claim(file, output_role(output), task.item.number);
      const Value value = written.is_list ? values[i].at(index) : values[i];
      files.push_back({file, encode_value(value, file, library_, options_.cancellation), i});
      written.files.push_back(file);
    }
  }
  return files;
}

std::vector<Job::File> Job::make(Task& task, Outcome& outcome) {
  Stopwatch watch;
  std::vector<Value::Named> named = read_inputs(task);
  outcome.seconds.read += watch.lap();

  if (options_.adjust) options_.adjust(task.item, named);
  Values inputs = values_of(named);
  if (options_.collectors.empty()) named.clear();  // So that each is freed after its last reader.
  const Values values = compute(*task.prepared, std::move(inputs));
  outcome.seconds.compute += watch.lap();

  collect(values, task.item, named, outcome);
  std::vector<File> files = encode(values, task, outcome);
  outcome.seconds.write += watch.lap();
  return files;
}

}  // namespace kerf
