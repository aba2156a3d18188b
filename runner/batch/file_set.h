// The files that one NAME=VALUE stands for in a batch: those of a folder, of a pattern, or of a
// list on the standard input.
#pragma once

#include "runner/batch/own_outputs.h"
#include "runner/values/file_names.h"

namespace kerf {

struct FileSet {
  std::string input;
  std::string given;  // As it was typed.
  bool is_folder = false;
  Words files;            // Sorted, unless they were listed.
  std::string root;       // What they all begin with: nothing, or a folder with its slash.
  Index own_outputs = 0;  // How many files were left out as outputs of the batch.

  // Below the root: "2024/may", or nothing.
  std::string_view folder_of(std::string_view file) const;
  // "standard input", or else `given`.
  std::string name() const;
};

// Whether the text stands for many files, where this input takes one.
bool is_file_set(const std::string& text, const Port& port);

// What kerf has written for the `outputs` is left out. A folder, or a pattern with **, leaves out
// what is hidden, and a folder also sidecars. Throws a Mistake if no file remains.
FileSet find_files(const std::string& input, const std::string& text, const Port& port,
                   const OwnOutputs& outputs);

// Throws an Error if it is a terminal.
std::string read_standard_input();

}  // namespace kerf
