// Reading the project's own files, by their paths from its root.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <vector>

inline std::string readSourceFile(const std::string &path) {
  std::ostringstream text;
  text << std::ifstream(MINIR_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

/// The files under `folder` that have one of the extensions, relative to it.
inline std::vector<std::string> listSourceFiles(const std::string &folder,
                                                std::initializer_list<std::string_view> extensions) {
  std::vector<std::string> files;
  std::string root = MINIR_SOURCE_DIR "/" + folder;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(root))
    for (std::string_view extension : extensions)
      if (entry.path().extension() == extension)
        files.push_back(entry.path().lexically_relative(root).string());
  return files;
}
