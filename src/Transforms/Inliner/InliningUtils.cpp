// Inlining one call: ask the dialects, convert the types, then splice the body in.
#include "minir/Transforms/InliningUtils.h"

#include "minir/IR/IRMapping.h"
#include "minir/Support/STLExtras.h"

namespace minir {

void DialectInlinerInterface::handleTerminator(Operation *terminator, ValueRange results) const {
  for (size_t i = 0; i < results.size(); ++i)
    results[i].replaceAllUsesWith(terminator->getOperand(i));
}

void DialectInlinerInterface::handleTerminator(Operation *terminator, Block *) const {
  if (terminator->hasTrait<ReturnLike>())
    reportFatalError(
        "inlining a callee of several blocks needs handleTerminator(Operation *, Block *) for '" +
        terminator->getName().getStringRef().str() + "'");
}

static const DialectInlinerInterface *getInliner(Operation *op) {
  Dialect *dialect = op->getDialect();
  return dialect ? dialect->getRegisteredInterface<DialectInlinerInterface>() : nullptr;
}

bool mayInlineCall(CallOpInterface call, CallableOpInterface callable, bool wouldBeCloned) {
  Region *body = callable.getCallableRegion();
  Operation *parent = call->getParentOp();
  if (!body || body->empty() || !parent || !getInliner(parent) || call->hasTrait<IsTerminator>())
    return false;
  if (!body->hasOneBlock() && parent->mightHaveTrait<SingleBlock>())
    return false;
  return call.getArgOperands().size() == body->getNumArguments() &&
         call->getNumResults() == callable.getResultTypes().size() && getInliner(call) &&
         getInliner(call)->isLegalToInline(call.getOperation(), callable.getOperation(), wouldBeCloned);
}

static bool isLegalToInlineRegion(Region &source, Region *dest, bool wouldBeCloned, IRMapping &arguments) {
  if (!getInliner(dest->getParentOp())->isLegalToInline(dest, &source, wouldBeCloned, arguments))
    return false;
  auto ask = [&](Operation *op) {
    const DialectInlinerInterface *inliner = getInliner(op);
    if (!inliner || !inliner->isLegalToInline(op, dest, wouldBeCloned, arguments))
      return WalkResult::interrupt();
    return inliner->shouldAnalyzeRecursively(op) ? WalkResult::advance() : WalkResult::skip();
  };
  return !source.walk<WalkOrder::PreOrder>(ask).wasInterrupted();
}

/// How many frames the call stack in `loc` has, or some number above `limit`.
static int countFrames(Location loc, int limit) {
  auto callSite = dyn_cast<CallSiteLoc>(loc);
  if (!callSite || limit <= 0)
    return 1;
  int inner = countFrames(callSite.getCallee(), limit - 1);
  return inner + countFrames(callSite.getCaller(), limit - inner);
}

/// A long chain of calls would make locations as deep, so beyond some depth they stay as they are.
static Location getInlinedLoc(Location loc, Location callLoc) {
  constexpr int kMaxFrames = 16;
  bool isTooDeep = countFrames(loc, kMaxFrames) + countFrames(callLoc, kMaxFrames) > kMaxFrames;
  return isTooDeep || isa<UnknownLoc>(callLoc) ? loc : CallSiteLoc::get(loc, callLoc);
}

/// Moves the blocks of `body`, whose arguments are gone, before `call`, and what they return to `results`.
static void spliceBody(Region &body, Operation *call, ValueRange results) {
  Block *before = call->getBlock();
  Block &entry = body.front();
  if (body.hasOneBlock()) {
    Operation *terminator = entry.getTerminator();
    getInliner(terminator)->handleTerminator(terminator, results);
    terminator->erase();
    while (!entry.empty())
      entry.front().moveBefore(call);
    return;
  }

  Block *after = before->splitBlock(call);
  for (Value result : results)
    result.replaceAllUsesWith(after->addArgument(result.getType(), call->getLoc()));
  for (Block &block : body)
    getInliner(block.getTerminator())->handleTerminator(block.getTerminator(), after);
  while (!entry.empty())
    entry.front().moveBefore(before, before->end());
  entry.erase();
  while (!body.empty())
    body.front().moveBefore(after);
}

LogicalResult inlineCall(CallOpInterface call, CallableOpInterface callable, bool shouldClone,
                         function_ref<void(Operation *)> visit) {
  if (!mayInlineCall(call, callable, shouldClone))
    return failure();
  Region &source = *callable.getCallableRegion();

  Block standIns; // Its arguments stand for returned values that need a conversion.
  SmallVector<Operation *> casts;
  bool convertsAll = true;
  OpBuilder builder(call.getOperation());
  auto convert = [&](Value value, Type type) -> Value {
    if (value.getType() == type)
      return value;
    Operation *cast = getInliner(call)->materializeCallConversion(builder, value, type, call.getLoc());
    convertsAll &= cast != nullptr;
    return cast ? casts.emplace_back(cast)->getResult(0) : value;
  };

  IRMapping arguments;
  for (BlockArgument argument : source.getArguments())
    arguments.map(argument, convert(call.getArgOperands()[argument.getArgNumber()], argument.getType()));
  builder.setInsertionPointAfter(call);
  SmallVector<Value> returned, converted;
  for (OpResult result : call->getResults()) {
    Type type = callable.getResultTypes()[result.getResultNumber()];
    returned.push_back(type == result.getType() ? Value(result) : standIns.addArgument(type, call.getLoc()));
    converted.push_back(convert(returned.back(), result.getType()));
  }
  if (!convertsAll || !isLegalToInlineRegion(source, call->getParentRegion(), shouldClone, arguments)) {
    for (Operation *cast : casts)
      cast->erase();
    return failure();
  }
  call->replaceAllUsesWith(converted);

  Region copy;
  Region &body = shouldClone ? copy : source;
  if (shouldClone)
    source.cloneInto(&copy, arguments);
  for (BlockArgument argument : body.getArguments())
    argument.replaceAllUsesWith(arguments.lookup(argument));
  body.walk([&](Operation *op) {
    op->setLoc(getInlinedLoc(op->getLoc(), call.getLoc()));
    if (visit && !(op->hasTrait<IsTerminator>() && op->getParentRegion() == &body))
      visit(op);
  });
  spliceBody(body, call, returned);
  return success();
}

} // namespace minir
