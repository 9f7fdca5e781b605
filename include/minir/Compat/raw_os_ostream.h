// A raw_ostream that writes to one of the standard library's streams.
#pragma once

#include "minir/Support/raw_ostream.h"

#include <ostream>

namespace minir {

class raw_os_ostream : public raw_ostream {
public:
  raw_os_ostream(std::ostream &os) : os(os) {}

private:
  void write_impl(const char *data, size_t size) override { os.write(data, size); }
  std::ostream &os;
};

} // namespace minir
