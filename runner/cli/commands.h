// What each command does, once its arguments are parsed. Each returns the exit status, or throws a
// Mistake (status 2) or an Error (status 1).
#pragma once

#include "runner/cli/option.h"
#include "runner/cli/workers.h"
#include "runner/editor/call.h"
#include "runner/eval/tuning.h"
#include "runner/pipeline/catalog.h"

namespace kerf::cli {

enum Status { all_well = 0, failed = 1, wrong_call = 2, interrupted = 130 };

struct RunArguments {
  Words words;  // All that follow the command, as they were typed.
  std::string target;
  Words settings;  // NAME=VALUE
  Words outputs;   // NAME or NAME=FILE
  std::string report;
  std::string trace;
  std::string dump;
  bool profile = false;
};

int run(const RunArguments& arguments, Catalog& catalog, const Workers& workers);

struct Command {
  Options options;
  std::function<int()> action;
};

// The options that kerf batch has beyond `arguments`. The action reads those when it is called.
Command batch_command(const RunArguments& arguments, Catalog& catalog, const Workers& workers);

// What kerf eval and kerf tune have in common.
struct ScoringArguments {
  std::string target;
  Words settings;  // NAME=VALUE, and for tuning NAME=LOW..HIGH
  std::string manifest;
  ScoringRequest scoring;
  bool json = false;
  bool profile = false;
};

struct EvalArguments : ScoringArguments {
  std::string html;
  bool no_html = false;
};

int eval(const EvalArguments& arguments, Catalog& catalog, const Workers& workers);

struct TuneArguments : ScoringArguments {
  std::string file;
  TuningOptions tuning;
};

int tune(const TuneArguments& arguments, Catalog& catalog, const Workers& workers);

struct TestArguments {
  Words paths;
  std::string filter;
  std::string junit;
  std::string failures = "kerf-failures";
  bool update = false;
};

int test(const TestArguments& arguments, const Installation& installation, const Workers& workers);

struct GraphArguments {
  std::string pipeline;
  std::string format;
  std::string file;
};

int graph(const GraphArguments& arguments, Catalog& catalog);

// It returns only by throwing.
int edit(editor::EditCall call, const Installation& installation, const Workers& workers);

int check(const Words& targets, Catalog& catalog);
int list(bool markdown, Catalog& catalog);
int help(const std::string& name, Catalog& catalog);
int schema(const std::string& folder, Catalog& catalog);
int new_plugin(const std::string& path, const Installation& installation);
int show(const std::string& name, Catalog& catalog);

}  // namespace kerf::cli
