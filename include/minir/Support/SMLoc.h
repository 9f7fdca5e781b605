// A position in the text being parsed.
#pragma once

namespace minir {

class SMLoc {
public:
  SMLoc() = default;
  static SMLoc getFromPointer(const char *pointer) { return SMLoc(pointer); }
  const char *getPointer() const { return pointer; }
  bool isValid() const { return pointer; }

private:
  explicit SMLoc(const char *pointer) : pointer(pointer) {}
  const char *pointer = nullptr;
};

} // namespace minir
