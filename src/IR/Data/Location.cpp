// Locations. One that is nested in another is always uniqued, so equal locations nest to equal locations.
#include "minir/IR/Location.h"

#include "minir/IR/MLIRContext.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/MathExtras.h"

namespace minir {
using detail::unique;

const detail::Storage *LocationAttr::find(bool (*matches)(Attribute)) const {
  SmallVector<LocationAttr> stack = {*this};
  DenseSet<LocationAttr> seen;
  while (!stack.empty()) {
    LocationAttr loc = stack.pop_back_val();
    if (matches(loc))
      return loc.getImpl();
    if (!seen.insert(loc).second)
      continue;
    if (auto name = dyn_cast<NameLoc>(loc))
      stack.push_back(name.getChildLoc());
    else if (auto call = dyn_cast<CallSiteLoc>(loc))
      stack.append({call.getCaller(), call.getCallee()});
    else if (auto fused = dyn_cast<FusedLoc>(loc))
      for (size_t i = fused.getLocations().size(); i-- > 0;)
        stack.push_back(fused.getLocations()[i]);
  }
  return nullptr;
}

LocationAttr Location::getUniqued() const {
  auto file = dyn_cast<FileLineColLoc>(attr);
  if (!file)
    return attr;
  return FileLineColLoc::get(file.getFilename(), file.getLine(), file.getColumn(), file.getEndLine(),
                             file.getEndColumn());
}

static uint64_t packPosition(unsigned line, unsigned column) { return uint64_t(line) << 32 | column; }

FileLineColLoc FileLineColLoc::get(MLIRContext *context, StringRef filename, unsigned line, unsigned column) {
  return get(StringAttr::get(context, filename), line, column);
}

FileLineColLoc FileLineColLoc::get(StringAttr filename, unsigned line, unsigned column) {
  return get(filename, line, column, line, column);
}

FileLineColLoc FileLineColLoc::get(StringAttr filename, unsigned line, unsigned column, unsigned endLine,
                                   unsigned endColumn) {
  return FileLineColLoc(unique(filename.getContext(), StorageKind::FileLineColLoc,
                               {filename, packPosition(line, column), packPosition(endLine, endColumn)}));
}

// Every parsed op has an unshared location, so it is small: no parameters, and a payload of the file's index,
// the line and the column. A position that does not fit is uniqued like any other.
static constexpr unsigned kFileBits = 10, kLineBits = 24, kColumnBits = 14;

FileLineColLoc FileLineColLoc::getUnshared(StringAttr filename, unsigned line, unsigned column) {
  StorageUniquer &uniquer = filename.getContext()->getUniquer();
  if (uniquer.filenames.empty() || uniquer.filenames.back() != filename.getImpl())
    uniquer.filenames.push_back(filename.getImpl());
  uint64_t file = uniquer.filenames.size() - 1;
  if (file >> kFileBits || line >> kLineBits || column >> kColumnBits)
    return get(filename, line, column);
  uint64_t payload = (file << kLineBits | line) << kColumnBits | column;
  return FileLineColLoc(uniquer.createBare(StorageKind::FileLineColLoc, payload));
}

StringAttr FileLineColLoc::getFilename() const {
  if (impl->numParams)
    return param<StringAttr>(kFilename);
  return StringAttr(getContext()->getUniquer().filenames[impl->payload >> (kLineBits + kColumnBits)]);
}

uint64_t FileLineColLoc::getPosition(Parameter which) const {
  if (impl->numParams)
    return param<uint64_t>(which);
  return packPosition(impl->payload >> kColumnBits & maskOfWidth(kLineBits),
                      impl->payload & maskOfWidth(kColumnBits));
}

NameLoc NameLoc::get(StringAttr name, Location child) {
  return NameLoc(unique(name.getContext(), StorageKind::NameLoc, {name, child.getUniqued()}));
}

NameLoc NameLoc::get(StringAttr name) { return get(name, UnknownLoc::get(name.getContext())); }

CallSiteLoc CallSiteLoc::get(Location callee, Location caller) {
  return CallSiteLoc(
      unique(callee.getContext(), StorageKind::CallSiteLoc, {callee.getUniqued(), caller.getUniqued()}));
}

Location FusedLoc::get(ArrayRef<Location> locations, Attribute metadata, MLIRContext *context) {
  SmallVector<Location> parts;
  DenseSet<LocationAttr> seen;
  auto add = [&](LocationAttr part) {
    if (seen.insert(part).second)
      parts.push_back(part);
  };
  for (Location loc : locations) {
    auto fused = dyn_cast<FusedLoc>(loc);
    if (fused && fused.getMetadata() == metadata)
      for (Location part : fused.getLocations())
        add(part);
    else if (!isa<UnknownLoc>(loc))
      add(loc.getUniqued());
  }
  if (parts.empty())
    parts.push_back(UnknownLoc::get(context));
  if (parts.size() == 1 && !metadata)
    return parts.front();
  return FusedLoc(unique(context, StorageKind::FusedLoc, {ArrayRef<Location>(parts), metadata}));
}

} // namespace minir
