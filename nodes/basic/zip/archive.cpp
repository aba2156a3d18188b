#include "nodes/basic/zip/archive.h"

#include <kerf/input_file.h>
#include <zip.h>

namespace kerf::basic {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class ZipArchive final : public Archive {
 public:
  explicit ZipArchive(std::string path) : path_(std::move(path)) {
    const InputFile checked(path_);
    zip_.reset(zip_open(path_.c_str(), ZIP_RDONLY, nullptr));
    if (!zip_) throw Error(path_, " is not a .npz file, or is cut short.");
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> all;
    while (const char* name = zip_get_name(zip_.get(), all.size(), 0)) all.emplace_back(name);
    return all;
  }

  void read(const std::string& name, const std::function<void(const ByteSource&)>& use) override {
    const std::string place = concat(name, " in ", path_);
    zip_stat_t status;
    const Owned<zip_file_t> entry(zip_fopen(zip_.get(), name.c_str(), 0),
                                  [](zip_file_t* file) { zip_fclose(file); });
    if (!entry || zip_stat(zip_.get(), name.c_str(), 0, &status) != 0) {
      throw Error("cannot read ", place, ": ", zip_strerror(zip_.get()), ".");
    }
    const auto next = [&](void* to, Index count) {
      if (zip_fread(entry.get(), to, count) != count)
        throw Error(place, " is cut short or damaged.");
    };
    use({place, static_cast<Index>(status.size), next});
    char beyond = 0;  // libzip checks the CRC on reaching the end.
    if (zip_fread(entry.get(), &beyond, 1) != 0) throw Error(place, " is damaged.");
  }

 private:
  std::string path_;
  Owned<zip_t> zip_{nullptr, zip_discard};
};

std::unique_ptr<Archive> open_zip(const std::string& path) {
  return std::make_unique<ZipArchive>(path);
}

std::string encode_zip(const std::map<std::string, std::string>& entries) {
  const Owned<zip_source_t> memory(zip_source_buffer_create(nullptr, 0, 0, nullptr),
                                   zip_source_free);
  Owned<zip_t> archive(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) throw std::bad_alloc();
  zip_source_keep(memory.get());  // The archive has taken a reference.
  const auto require = [&](bool done) {
    if (!done) throw Error("cannot make a .npz file: ", zip_strerror(archive.get()), ".");
  };
  for (const auto& [name, bytes] : entries) {
    Owned<zip_source_t> source(zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0),
                               zip_source_free);
    const Index index = zip_file_add(archive.get(), name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    require(index >= 0);
    (void)source.release();
    constexpr zip_uint16_t first_of_1980 = 1 << 5 | 1;
    require(zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0 &&
            zip_file_set_dostime(archive.get(), index, 0, first_of_1980, 0) == 0);
  }
  require(zip_close(archive.get()) == 0);
  (void)archive.release();

  zip_stat_t status;
  if (zip_source_stat(memory.get(), &status) != 0 || zip_source_open(memory.get()) != 0) {
    throw std::bad_alloc();
  }
  std::string bytes(status.size, '\0');
  zip_source_read(memory.get(), bytes.data(), bytes.size());
  return bytes;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const ZipCodec kerf_zip_module{open_zip, encode_zip};

}  // namespace kerf::basic
