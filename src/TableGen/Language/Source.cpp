#include "TableGen/Language/Source.h"

#include "Support/NearestName.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SourceMgr.h"

#include <filesystem>

namespace minir::tblgen {

void Error::print(raw_ostream &os) const {
  if (!loc.file) {
    os << "error: " << message << '\n';
    return;
  }
  StringRef before = StringRef(loc.file->text).take_front(loc.offset);
  size_t lineStart = before.rfind('\n') + 1, column = before.size() - lineStart;
  os << fmt::format("{}:{}:{}: error: {}\n", loc.file->name, before.count('\n') + 1, column + 1, message);
  StringRef line = StringRef(loc.file->text).drop_front(lineStart).split('\n').first;
  if (line.size() <= 400 && !line.contains('\0'))
    os << line << '\n' << std::string(column, ' ') << "^\n";
}

std::string suggest(StringRef name, ArrayRef<StringRef> candidates) {
  StringRef nearest = name.size() <= 100 ? findNearestName(name, candidates) : "";
  return nearest.empty() ? "" : "; did you mean '" + nearest.str() + "'?";
}

const File &Sources::add(std::string name, StringRef text, bool isBuiltIn) {
  File &file = files.emplace_back(File{std::move(name), "", isBuiltIn});
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    fail({&file}, "the file is in UTF-16; save it as UTF-8");
  text.consume_front("\xEF\xBB\xBF");
  // Lines may end in CRLF or CR.
  for (size_t i = 0; i < text.size(); ++i)
    if (!text.drop_front(i).starts_with("\r\n"))
      file.text += text[i] == '\r' ? '\n' : text[i];
  if (size_t nul = file.text.find('\0'); nul != std::string::npos)
    fail({&file, nul}, "this is no text file: it has a NUL byte");
  return file;
}

const File &Sources::read(const std::string &path, Loc from) {
  std::string problem;
  MemoryBuffer::Pointer buffer = openInputFile(path, &problem);
  if (!buffer)
    fail(from, "{}", problem);
  return add(path == "-" ? "<stdin>" : path, buffer->getBuffer());
}

/// Projects often include these without using them. A use is then an error at its own line.
static constexpr StringRef kFilesWithNothingOfTheirOwn[] = {"mlir/Bytecode/BytecodeOpInterface.td",
                                                            "mlir/Dialect/PDL/IR/PDLDialect.td",
                                                            "mlir/Dialect/PDLInterp/IR/PDLInterpOps.td",
                                                            "mlir/IR/BuiltinDialect.td",
                                                            "mlir/IR/BuiltinLocationAttributes.td",
                                                            "mlir/IR/Properties.td",
                                                            "mlir/IR/TensorEncoding.td",
                                                            "mlir/Interfaces/CopyOpInterface.td",
                                                            "mlir/Interfaces/DataLayoutInterfaces.td",
                                                            "mlir/Interfaces/ShapedOpInterfaces.td",
                                                            "mlir/Interfaces/SideEffectInterfaceBase.td",
                                                            "mlir/Interfaces/TilingInterface.td",
                                                            "mlir/Interfaces/VectorInterfaces.td"};

const File &Sources::include(const std::string &name, Loc from) {
  namespace fs = std::filesystem;
  auto findKnown = [&](const std::string &path) {
    return std::find_if(files.begin(), files.end(), [&](const File &file) { return file.name == path; });
  };

  // The second spelling is that of a project with LLVM's tree among its include directories.
  StringRef wanted = name;
  wanted.consume_front("mlir/include/");
  if (is_contained(kFilesWithNothingOfTheirOwn, wanted))
    wanted = "mlir/IR/OpBase.td";
  for (auto [builtIn, text] : getBuiltInFiles())
    if (wanted == builtIn)
      return findKnown(builtIn) != files.end() ? *findKnown(builtIn) : add(builtIn, text, true);

  std::vector<fs::path> directories = {""};
  directories.insert(directories.end(), includeDirectories.begin(), includeDirectories.end());
  directories.push_back(fs::path(from.file->name).parent_path());
  for (const fs::path &directory : directories) {
    std::error_code ignored;
    if (!mayReadFiles || !fs::is_regular_file(directory / name, ignored))
      continue;
    std::string path = fs::canonical(directory / name, ignored).generic_string();
    if (findKnown(path) != files.end())
      return *findKnown(path);
    includedPaths.push_back(path);
    return read(path, from);
  }
  if (name.starts_with("mlir/") || name.starts_with("llvm/"))
    fail(from, "minir has no '{}'; docs/tablegen.md says what is covered", name);
  fail(from, "cannot find '{}'; -I adds a directory to look in", name);
}

} // namespace minir::tblgen
