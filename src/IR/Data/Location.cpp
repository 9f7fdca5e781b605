// Locations. One that is nested in another is always uniqued, so equal locations nest to equal locations.
#include "minir/IR/Location.h"

#include "minir/IR/MLIRContext.h"
#include "minir/Support/DenseSet.h"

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

FileLineColLoc FileLineColLoc::getUnshared(StringAttr filename, unsigned line, unsigned column) {
  uint64_t position = packPosition(line, column);
  StorageUniquer &uniquer = filename.getContext()->getUniquer();
  return FileLineColLoc(uniquer.create(StorageKind::FileLineColLoc, {filename, position, position}));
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
