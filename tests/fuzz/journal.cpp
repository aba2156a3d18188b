// A batch's journal. The first line says what the rest is: a "file" as a crash left it, or the
// "files" or the "outcome" within a record, whose checksum the fuzzer could not find by itself.
#include "runner/batch/ledger.h"
#include "runner/files/disk.h"
#include "runner/job/packing.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

constexpr const char* journal_file = ".kerf-journal";

void append_after_damage(std::string_view damaged) {
  scratch().save(journal_file, damaged);
  // The fuzzer learns constants from comparisons, but this slot depends on all that it gave.
  const JournalRecord record{fingerprint_bytes(damaged), true, "the newest"};
  JournalWriter writer(scratch().path, "");
  writer.append(record);
  writer.append(record);
  const auto require_whole = [&] {
    const Journals journals(scratch().path);
    for (const Journals::Entry& entry : journals.entries()) journals.body(entry);
    const auto found = journals.find(record.slot);
    require(!found.empty() && journals.body(found.back()) == record.body,
            "a record is found, whatever lies before it");
  };
  surely(require_whole);
  writer.compact();
  surely(require_whole);
}

std::string packed(const Outcome& outcome) {
  Packer packer;
  packer.outcome(outcome, "out/");
  return packer.bytes;
}

std::string journal_of(const std::vector<JournalRecord>& records) {
  scratch().save(journal_file, "");
  const JournalWriter writer(scratch().path, "");
  for (const JournalRecord& record : records) writer.append(record);
  return read_file(scratch() / journal_file, 1 << 20);
}

void run_journal(std::string_view input, Context& /*context*/) {
  const std::string_view kind = take_line(input);
  if (kind == "file") return append_after_damage(input);
  if (kind == "files") {
    journal_of({{1, true, input}});
    return Ledger::for_each_written(scratch() / "", [](const std::string&, std::uint64_t) {});
  }
  const std::string once = packed(Unpacker(input).outcome("out/"));
  require(packed(surely([&] { return Unpacker(once).outcome("out/"); })) == once,
          "an outcome comes back as it was written");
}

Words journal_seeds() {
  const Outcome outcome{300,
                        Outcome::Status::ok,
                        "why",
                        {{"mask", {"out/a.png", "/b.png"}, true}},
                        {{"area", "5"}},
                        {},
                        {"a piece"},
                        true,
                        {"out/kept.png"},
                        {"stale.png"}};
  // A recipe and a time; one input's mark; one output's name, mark and fate.
  const std::string files = concat(std::string(16, 'r'), '\1', std::string(16, 'i'), "\1\1\5a.png",
                                   std::string(16, 'o'), '\0');
  const std::string whole = journal_of({{1, false, "a"}, {1, true, "b"}, {2, true, ""}});
  return {"outcome\n" + packed(outcome), "files\n" + files, "file\n" + whole,
          "file\n" + whole.substr(0, 40) + whole};
}

const Target journal_target("journal", run_journal, journal_seeds);

}  // namespace
}  // namespace kerf::fuzz
