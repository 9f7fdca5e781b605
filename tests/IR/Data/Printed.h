// Lets the tests of types, attributes and maps compare text.
#pragma once

#include "Catch.h"
#include "minir/IR/Builders.h"

template <class T> std::string printed(const T &item) {
  std::string text;
  minir::raw_string_ostream os(text);
  os << item;
  os.flush();
  return text;
}
