#include "runner/editor/server.h"

#include <httplib.h>

#include <random>

#include "runner/files/disk.h"

namespace kerf::editor {
namespace {

constexpr std::size_t longest_request = 8 << 20;
constexpr const char* loopback = "127.0.0.1";

std::string random_token() {
  std::random_device source;
  std::string token;
  while (token.size() < 32) token += "0123456789abcdef"[source() % 16];
  return token;
}

// In a time that does not tell how much of it was right.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i)
    difference |= static_cast<unsigned char>(text[i] ^ secret[i]);
  return difference == 0;
}

struct Refusal {
  int status;
  const char* reason;
};

// Before the body is read. A foreign Host is how a rebound DNS name would arrive, and a foreign
// Origin is another site's page.
std::optional<Refusal> refusal_of(const httplib::Request& request, int port,
                                  const std::string& root) {
  const std::string host = request.get_header_value("Host");
  if (host != concat(loopback, ":", port) && host != concat("localhost:", port))
    return Refusal{403, "This is not the editor's host."};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return Refusal{403, "Only the editor's own page may ask."};
  if (!begins_with_secret(request.path, root))
    return Refusal{403, "Open the whole address that kerf edit printed."};
  if (request.method == "GET") return {};
  if (request.method != "POST") return Refusal{405, "The methods are GET and POST."};
  // The library's own limit holds neither for chunks nor for what is compressed.
  const std::string length = request.get_header_value("Content-Length");
  if (length.empty() || length.find_first_not_of("0123456789") != std::string::npos ||
      request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
    return Refusal{411, "A request needs a plain body of a stated length."};
  }
  if (length.size() > 9 || std::stoul(length) > longest_request)
    return Refusal{413, "The request is too large."};
  return {};
}

void send_page_file(const Path& folder, const std::string& name, httplib::Response& response) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".svg", "image/svg+xml"}};
  const Path file = folder / (name.empty() ? "index.html" : name);
  const auto type = types.find(extension_of(file));
  if (type == types.end() || !look_at(file.native()).regular()) {
    response.status = 404;
    return;
  }
  // Through a provider, since the library would spend 0.1 s compressing a plain body.
  const std::string text = read_file(file, longest_request);
  response.set_content_provider(text.size(), type->second,
                                [text](std::size_t at, std::size_t size, httplib::DataSink& sink) {
                                  return at + size <= text.size() && sink.write(&text[at], size);
                                });
}

// Each frame goes out as soon as it is made.
void send_answer(Session& session, const httplib::Request& request, httplib::Response& response) {
  const auto json = std::make_shared<const Json>(Json::parse(request.body, nullptr, false));
  if (!json->is_object()) {
    response.status = 400;
    return response.set_content("The request is not a JSON object.\n", "text/plain");
  }
  response.set_chunked_content_provider(
      "application/octet-stream", [&session, json, question = request.matches[1].str()](
                                      std::size_t /*offset*/, httplib::DataSink& sink) {
        session.answer(question, *json,
                       [&](const std::string& frame) { sink.write(frame.data(), frame.size()); });
        sink.done();
        return true;
      });
}

void configure(httplib::Server& server) {
  // A browser keeps six connections open, and each holds a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(24); };
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(1'000'000);
  server.set_keep_alive_timeout(20);
  server.set_payload_max_length(longest_request);
  // The library's default lets a second program share the port.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cache-Control", "no-store"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
}

}  // namespace

std::string serve(Session& session, const Path& page_folder, int port) {
  const auto server = std::make_shared<httplib::Server>();
  configure(*server);
  const int bound = port == 0 ? server->bind_to_any_port(loopback) : port;
  if (bound < 0 || (port != 0 && !server->bind_to_port(loopback, port))) {
    throw Error("cannot listen on port ", port, " of ", loopback,
                ". Give another --port, or none.");
  }
  const std::string root = concat("/", random_token(), "/");
  server->set_pre_routing_handler(
      [=](const httplib::Request& request, httplib::Response& response) {
        const std::optional<Refusal> refusal = refusal_of(request, bound, root);
        if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
        response.status = refusal->status;
        response.set_header("Connection", "close");
        response.set_content(concat(refusal->reason, "\n"), "text/plain");
        return httplib::Server::HandlerResponse::Handled;
      });
  server->Get(root + R"(([a-z-]{1,32}\.[a-z]{1,4})?)",
              [page_folder](const httplib::Request& request, httplib::Response& response) {
                send_page_file(page_folder, request.matches[1], response);
              });
  server->Post(root + "api/([a-z]{1,16})",
               [&session](const httplib::Request& request, httplib::Response& response) {
                 send_answer(session, request, response);
               });
  std::thread([server] { server->listen_after_bind(); }).detach();
  return concat("http://", loopback, ":", bound, root);
}

}  // namespace kerf::editor
