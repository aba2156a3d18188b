// Serves the page and its questions, to this machine alone and only under a random token.
#pragma once

#include "runner/editor/session.h"

namespace kerf::editor {

// Listens on `port`, or on any if that is 0, from threads that last as long as the process. Returns
// the page's address.
std::string serve(Session& session, const Path& page_folder, int port);

}  // namespace kerf::editor
