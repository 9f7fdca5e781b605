// Strings and streams.
#include "Catch.h"
#include "minir/Support/LLVM.h"
#include "minir/Support/STLExtras.h"

#include <filesystem>

using namespace minir;

TEST_CASE("StringRef splits and trims", "[support]") {
  SmallVector<StringRef> parts;
  StringRef(" a,,b \n").trim().split(parts, ',');
  CHECK(join(parts, "|") == "a||b");
  CHECK(StringRef("a.b.c").rsplit('.').first.str() == "a.b");
  CHECK(StringRef("abc").split('.').second.empty());
  CHECK(StringRef("   ").trim().empty());
}

TEST_CASE("getAsInteger refuses what does not fit", "[support]") {
  int8_t small = 0;
  CHECK_FALSE(StringRef("-0x80").getAsInteger(0, small));
  CHECK(small == -128);
  for (StringRef bad : {"128", "", "-", "1x", "99999999999999999999"})
    CHECK(bad.getAsInteger(10, small));
  unsigned natural;
  CHECK(StringRef("-1").getAsInteger(10, natural));
}

TEST_CASE("streams and Twines format numbers", "[support]") {
  std::string text;
  raw_string_ostream(text).indent(2) << INT64_MIN << ' ' << 1.5 << " dim " + Twine(-3) + Twine('!');
  CHECK(text == "  -9223372036854775808 1.500000e+00 dim -3!");
}

TEST_CASE("a file stream writes past its buffer, and reports errors", "[support]") {
  std::filesystem::path path = std::filesystem::temp_directory_path() / "minir-stream-test.txt";
  raw_fd_ostream file(path.string());
  file.indent(100000) << std::string(100000, 'x');
  file.close();
  CHECK_FALSE(file.has_error());
  CHECK(std::filesystem::file_size(path) == 200000);

  raw_fd_ostream underFile((path / "child").string());
  CHECK(underFile.getErrorMessage() == "Not a directory");
  std::filesystem::remove(path);

  if (std::filesystem::exists("/dev/full")) {
    raw_fd_ostream full("/dev/full");
    full << "text";
    full.close();
    CHECK(full.has_error());
  }
}
