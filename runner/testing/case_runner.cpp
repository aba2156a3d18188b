#include "runner/testing/case_runner.h"

#include <algorithm>

#include "runner/engine/run.h"
#include "runner/files/disk.h"
#include "runner/stopwatch.h"
#include "runner/values/given.h"

namespace kerf {

struct CaseRunner::Trial {
  TestFile& test;
  const TestCase& test_case;
  const Expectation& expectation;
  const Values& outputs;

  const Value& actual() const { return outputs[expectation.actual]; }
  Library& library() const { return test.catalog.library(); }
};

namespace {

std::string range_complaint(const Value& actual, const Range& range) {
  for (std::size_t i = 0; actual.is(KERF_LIST) && i < actual.size(); ++i) {
    if (std::string complaint = range_complaint(actual.at(i), range); !complaint.empty())
      return complaint;
  }
  if (actual.is(KERF_LIST)) return actual.size() == 0 ? "is an empty list." : "";
  const std::vector<double> numbers = Array(actual).to_vector<double>();
  for (const double number : numbers) {
    if (number >= range.min && number <= range.max) continue;
    return concat(numbers.size() == 1 ? "is " : "holds ", number, ", but should be ",
                  Port{.range = range}.constraint_text(), ".");
  }
  return {};
}

std::string mismatch(const Value& actual, const Value& expected, const Expectation& how,
                     Library& library) {
  const std::vector<Value::Named> both{{"actual", actual}, {"expected", expected}};
  const auto iou = [&] {
    return number(call_node(library.node("measure.compare"),
                            {{"mask", actual}, {"truth", expected}}, nullptr, "iou"));
  };
  if (how.min_iou) {
    return iou() >= *how.min_iou ? ""
                                 : concat("has an IoU of ", static_cast<float>(iou()),
                                          ", but needs ", *how.min_iou, ".");
  }
  if (how.up_to_renaming) {
    return number<bool>(call_node(library.node("measure.same_partition"), both))
               ? ""
               : "divides the pixels differently.";
  }
  const double distance = number(call_node(library.node("measure.difference"), both));
  if (distance <= how.tolerance) return {};
  const std::string allowed =
      how.tolerance > 0 ? concat(" The tolerance is ", how.tolerance, ".") : "";
  if (ValueType::of(actual).is_a("mask") && ValueType::of(expected).is_a("labels")) {
    return concat("differs: the IoU is ", static_cast<float>(iou()), ".");
  }
  if (ValueType::of(actual).is_a("field"))
    return concat("differs by up to ", distance, ".", allowed);
  constexpr std::size_t most = 200;
  return concat("is ", printed_value(actual, library).substr(0, most), ", but should be ",
                printed_value(expected, library).substr(0, most), ".", allowed);
}

// Whatever a case is called, its pictures stay inside the folder.
std::string as_file_name(const std::string& name) {
  std::string safe = name.substr(0, 100);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '-');
  return safe;
}

}  // namespace

void CaseRunner::protect(const TestFile& test) {
  claims_.protect(test.file, "a test file");
  for (const TestCase& test_case : test.cases) {
    for (const Path& file : test_case.plan ? test_case.plan->files : std::vector<Path>()) {
      claims_.protect(file, "read by case '" + test_case.name + "'");
    }
  }
}

Verdict CaseRunner::run(TestFile& test, const TestCase& test_case) {
  Stopwatch watch;
  Words complaints;
  Words notes;
  const auto note = [&](const Place& place, const std::string& subject,
                        const auto& find_complaint) {
    try {
      if (const std::string complaint = find_complaint(); !complaint.empty()) {
        complaints.push_back(concat(place.prefix(), subject, complaint));
      }
    } catch (const std::runtime_error& error) {
      complaints.push_back(concat(place.prefix(), subject,
                                  subject.empty() ? "" : "could not be checked: ", error.what()));
    }
  };
  note(test_case.place, "", [&] {
    if (!test_case.fails.empty()) return judge_failure(test_case);
    const Values outputs = Run(test_case.plan, {options_.cancellation}).execute({});
    for (const Expectation& expectation : test_case.expectations) {
      note(expectation.place, expectation.output + " ", [&] {
        return judge({test, test_case, expectation, outputs}, notes);
      });
    }
    return std::string();
  });
  if (!complaints.empty() && tells_of_missing_library(complaints[0])) {
    return {test.file, test_case.name, Verdict::Status::skipped, complaints[0], watch.lap()};
  }
  return {test.file, test_case.name,
          complaints.empty() ? Verdict::Status::passed : Verdict::Status::failed,
          join(complaints.empty() ? notes : complaints, "\n"), watch.lap()};
}

std::string CaseRunner::judge_failure(const TestCase& test_case) const {
  std::string message = test_case.refusal;
  try {
    if (test_case.plan) Run(test_case.plan, {options_.cancellation}).execute({});
  } catch (const Error& error) {
    message = error.what();
  }
  if (message.find(test_case.fails) != std::string::npos) return {};
  return concat("it should fail with '", test_case.fails, "', but ",
                message.empty() ? "it ran." : "failed with: " + message);
}

std::string CaseRunner::judge(const Trial& trial, Words& notes) {
  const Expectation& expectation = trial.expectation;
  if (!trial.actual()) return "has no value.";
  if (expectation.range) {
    if (std::string complaint = range_complaint(trial.actual(), *expectation.range);
        !complaint.empty())
      return complaint;
  }
  if (expectation.wired) return compare(trial, trial.outputs[*expectation.wired]);
  return expectation.written.empty() ? "" : judge_written(trial, notes);
}

std::string CaseRunner::judge_written(const Trial& trial, Words& notes) {
  const Expectation& expectation = trial.expectation;
  ValueType type = ValueType::of(trial.actual());
  if (type.element->name == "int" && expectation.tolerance > 0) type.element = type.element->parent;
  if (expectation.min_iou) type = trial.library().node("measure.compare").inputs[1].type;
  const Port port{expectation.output, "", type};
  Given given(port);
  for (const std::string& text :
       type.lists > 0 ? expectation.written : Words{join(expectation.written, ",")}) {
    given.add(text, trial.test.file.parent_path(), trial.library());
  }
  const auto load = [&] { return given.load(trial.library(), options_.cancellation); };
  if (given.files().size() != 1) return compare(trial, load());

  const Path file = given.files()[0];
  if (options_.update) {
    const std::scoped_lock lock(updating_);
    bool current = std::filesystem::exists(file);
    try {
      current = current && (expectation.min_iou ||
                            mismatch(trial.actual(), load(), expectation, trial.library()).empty());
    } catch (const Error&) {
      current = false;  // Of another size, say.
    }
    if (!current) {
      claims_.claim(file, "the update of case '" + trial.test_case.name + "'");
      write_file(file, encode_value(trial.actual(), file, trial.library()).text());
      notes.push_back("updated " + file.string());
    }
  }
  if (std::filesystem::exists(file)) return compare(trial, load());
  return concat("should equal ", file.string(), ", which does not exist. --update writes it.");
}

std::string CaseRunner::compare(const Trial& trial, const Value& expected) const {
  Library& library = trial.library();
  std::string complaint;
  Value difference;
  try {
    complaint = mismatch(trial.actual(), expected, trial.expectation, library);
    if (complaint.empty() || !ValueType::of(trial.actual()).is_a("field")) return complaint;
    difference =
        call_node(library.node("measure.difference"),
                  {{"actual", trial.actual()}, {"expected", expected}}, nullptr, "picture");
  } catch (const Error& error) {
    if (complaint.empty()) complaint = concat("differs: ", error.what());
  }
  const Place& place = trial.test_case.place;
  const Path stem = options_.failures / as_file_name(trial.test.file.stem().stem()) /
                    concat(place.line, "-", as_file_name(trial.test_case.name)) /
                    as_file_name(trial.expectation.output);
  Words written;
  for (const auto& [role, value] : {Value::Named{"expected", expected},
                                    {"actual", trial.actual()},
                                    {"difference", difference}}) {
    const Value picture = value ? picture_of(value, library) : Value();
    if (!picture) continue;
    const Path file = concat(stem.string(), ".", written.emplace_back(role), ".png");
    write_file(file, encode_value(picture, file, library).text());
  }
  return written.empty()
             ? complaint
             : concat(complaint, "\nSee ", stem.string(), ".{", join(written, ","), "}.png");
}

}  // namespace kerf
