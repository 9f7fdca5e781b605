// Where an op came from. Locations are attributes; `Location` is a handle to one that is never null.
#pragma once

#include "minir/IR/BuiltinAttributes.h"

namespace minir {
class Location;

class LocationAttr : public detail::OfKind<Attribute, StorageKind::UnknownLoc, StorageKind::FusedLoc> {
public:
  using OfKind::OfKind;
  /// The first location of class `T` in this one, looking at a callee before its caller; or null.
  template <class T> T findInstanceOf() const { return T(find(&T::classof)); }

private:
  const detail::Storage *find(bool (*matches)(Attribute)) const;
};

class Location {
public:
  Location(LocationAttr attr) : attr(attr) {}
  explicit Location(const detail::Storage *impl) : attr(impl) {}
  operator LocationAttr() const { return attr; }
  operator Attribute() const { return attr; }
  const LocationAttr *operator->() const { return &attr; }

  MLIRContext *getContext() const { return attr.getContext(); }
  const detail::Storage *getImpl() const { return attr.getImpl(); }
  const void *getAsOpaquePointer() const { return attr.getImpl(); }
  static Location getFromOpaquePointer(const void *pointer) {
    return Location(static_cast<const detail::Storage *>(pointer));
  }

  /// The uniqued attribute that equals this location; see `FileLineColLoc::getUnshared`.
  LocationAttr getUniqued() const;
  friend bool operator==(Location a, Location b) {
    return a.attr == b.attr || a.getUniqued() == b.getUniqued();
  }

  void print(raw_ostream &os) const;
  void dump() const;

private:
  LocationAttr attr;
};

raw_ostream &operator<<(raw_ostream &os, Location loc);

struct UnknownLoc : detail::Singleton<UnknownLoc, LocationAttr, StorageKind::UnknownLoc> {
  using Singleton::Singleton;
};

/// `"file":3:7`, or the range `"file":3:7 to 4:1`.
class FileLineColLoc : public detail::OfKind<LocationAttr, StorageKind::FileLineColLoc> {
public:
  using OfKind::OfKind;
  static FileLineColLoc get(MLIRContext *context, StringRef filename, unsigned line, unsigned column);
  static FileLineColLoc get(StringAttr filename, unsigned line, unsigned column);
  static FileLineColLoc get(StringAttr filename, unsigned line, unsigned column, unsigned endLine,
                            unsigned endColumn);
  /// Skips the look-up, for a parser that meets each position once. The result equals that of `get` as a
  /// Location, but not as an Attribute.
  static FileLineColLoc getUnshared(StringAttr filename, unsigned line, unsigned column);

  StringAttr getFilename() const;
  unsigned getLine() const { return getPosition(kStart) >> 32; }
  unsigned getColumn() const { return unsigned(getPosition(kStart)); }
  unsigned getStartLine() const { return getLine(); }
  unsigned getStartColumn() const { return getColumn(); }
  unsigned getEndLine() const { return getPosition(kEnd) >> 32; }
  unsigned getEndColumn() const { return unsigned(getPosition(kEnd)); }

private:
  enum Parameter { kFilename, kStart, kEnd };
  uint64_t getPosition(Parameter which) const;
};
using FileLineColRange = FileLineColLoc;

/// `"name"("file":3:7)`.
class NameLoc : public detail::OfKind<LocationAttr, StorageKind::NameLoc> {
public:
  using OfKind::OfKind;
  static NameLoc get(StringAttr name, Location child);
  static NameLoc get(StringAttr name);
  StringAttr getName() const { return param<StringAttr>(0); }
  Location getChildLoc() const { return param<LocationAttr>(1); }
};

/// `callsite(callee at caller)`.
class CallSiteLoc : public detail::OfKind<LocationAttr, StorageKind::CallSiteLoc> {
public:
  using OfKind::OfKind;
  static CallSiteLoc get(Location callee, Location caller);
  Location getCallee() const { return param<LocationAttr>(0); }
  Location getCaller() const { return param<LocationAttr>(1); }
};

/// `fused<metadata>[a, b]`.
class FusedLoc : public detail::OfKind<LocationAttr, StorageKind::FusedLoc> {
public:
  using OfKind::OfKind;
  /// Flattens, drops unknown and repeated locations, and is fused only if several remain or there is
  /// metadata.
  static Location get(ArrayRef<Location> locations, Attribute metadata, MLIRContext *context);
  static Location get(MLIRContext *context, ArrayRef<Location> locations, Attribute metadata = {}) {
    return get(locations, metadata, context);
  }
  ArrayRef<Location> getLocations() const { return param<ArrayRef<Location>>(0); }
  Attribute getMetadata() const { return param<Attribute>(1); }
};

} // namespace minir
