// A builder that gives all its ops one location, so that `create` need not be told.
#pragma once

#include "minir/IR/Builders.h"

namespace minir {

class ImplicitLocOpBuilder : public OpBuilder {
public:
  /// The rest is what an OpBuilder is made from.
  template <class... Args>
  ImplicitLocOpBuilder(Location loc, Args &&...args) : OpBuilder(std::forward<Args>(args)...), loc(loc) {}
  static ImplicitLocOpBuilder atBlockBegin(Location loc, Block *block) {
    return {loc, OpBuilder::atBlockBegin(block)};
  }
  static ImplicitLocOpBuilder atBlockEnd(Location loc, Block *block) {
    return {loc, OpBuilder::atBlockEnd(block)};
  }
  static ImplicitLocOpBuilder atBlockTerminator(Location loc, Block *block) {
    return {loc, OpBuilder::atBlockTerminator(block)};
  }

  Location getLoc() const { return loc; }
  void setLoc(Location newLoc) { loc = newLoc; }
  InFlightDiagnostic emitError(const Twine &message = "") { return minir::emitError(loc, message); }

  using OpBuilder::create;
  template <class OpT, class... Args> OpT create(Args &&...args) {
    return OpBuilder::create<OpT>(loc, std::forward<Args>(args)...);
  }
  template <class OpT, class... Args> Value createOrFold(Args &&...args) {
    return OpBuilder::createOrFold<OpT>(loc, std::forward<Args>(args)...);
  }

private:
  Location loc;
};

} // namespace minir
