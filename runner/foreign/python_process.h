// The user's Python, in a process of its own. So kerf needs no libpython, the two cannot clash over
// a library, and nothing that Python has started (threads, CUDA) has to survive a fork.
#pragma once

#include "runner/plugins/library.h"

namespace kerf {

// Takes a request to kerf/_serving.py and brings back its answer, or throws an Error with what
// Python raised. Any thread. It may give up, by throwing Cancelled, once `cancelled` says so.
using Python = std::function<Value(const Value& request, const std::function<bool()>& cancelled)>;

// The first request starts KERF_PYTHON, or else python3, with kerf's package from that folder. It
// takes one request at a time, and is started anew if it has died. It ends with its owner: this
// process, or the next child that this one forks.
Python python_process(const Path& package);

}  // namespace kerf
