// Paths, the file system and output files, under LLVM's names.
#pragma once

#include "minir/Support/LLVM.h"

#include <filesystem>
#include <memory>

namespace minir {

namespace sys::path {
/// The parts are views of `path`.
inline StringRef filename(StringRef path) { return path.drop_front(path.find_last_of("/\\") + 1); }
inline StringRef parent_path(StringRef path) {
  StringRef directory = path.drop_back(filename(path).size());
  return directory.size() > 1 ? directory.drop_back() : directory;
}
inline StringRef stem(StringRef path) {
  StringRef name = filename(path);
  return name == "." || name == ".." ? name : name.take_front(name.rfind('.'));
}
inline StringRef extension(StringRef path) { return filename(path).drop_front(stem(path).size()); }
inline bool has_extension(StringRef path) { return !extension(path).empty(); }
inline bool is_absolute(StringRef path) { return std::filesystem::path(path.str()).is_absolute(); }

template <class... Parts> void append(SmallVectorImpl<char> &path, const Parts &...parts) {
  for (const std::string &part : {Twine(parts).str()...}) {
    if (!path.empty() && path.back() != '/' && !part.starts_with('/'))
      path.push_back('/');
    path.append(part.begin(), part.end());
  }
}
inline void replace_extension(SmallVectorImpl<char> &path, const Twine &replacement) {
  path.truncate(path.size() - extension({path.data(), path.size()}).size());
  std::string text = replacement.str();
  if (!text.empty() && text[0] != '.')
    path.push_back('.');
  path.append(text.begin(), text.end());
}
} // namespace sys::path

namespace sys::fs {
inline bool exists(const Twine &path) {
  std::error_code ignored;
  return std::filesystem::exists(path.str(), ignored);
}
inline bool is_directory(const Twine &path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path.str(), ignored);
}
inline std::error_code create_directories(const Twine &path) {
  std::error_code error;
  std::filesystem::create_directories(path.str(), error);
  return error;
}
inline std::error_code remove(const Twine &path) {
  std::error_code error;
  std::filesystem::remove(path.str(), error);
  return error;
}
} // namespace sys::fs

/// An output file that is removed again unless `keep` is called.
class ToolOutputFile {
public:
  ToolOutputFile(StringRef path, std::error_code &error, sys::fs::OpenFlags = sys::fs::OF_None)
      : path(path.str()) {
    if (path != "-")
      file.emplace(path, error);
    isKept = path == "-" || error;
  }
  ~ToolOutputFile() {
    file.reset();
    if (std::error_code ignored; !isKept && std::filesystem::is_regular_file(path, ignored))
      sys::fs::remove(path);
  }
  raw_fd_ostream &os() { return file ? *file : outs(); }
  const std::string &getFilename() const { return path; }
  void keep() { isKept = true; }

private:
  std::string path;
  std::optional<raw_fd_ostream> file;
  bool isKept;
};

/// Null, with a message, if the file cannot be written.
inline std::unique_ptr<ToolOutputFile> openOutputFile(StringRef path, std::string *errorMessage = nullptr) {
  std::error_code error;
  auto output = std::make_unique<ToolOutputFile>(path, error);
  if (error && errorMessage)
    *errorMessage = "cannot open output file '" + path.str() + "': " + error.message();
  return error ? nullptr : std::move(output);
}

} // namespace minir
