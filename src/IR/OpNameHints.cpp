// Guesses at the op that an unknown name was meant for.
#include "IR/OpNameHints.h"

#include "IR/ContextImpl.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

std::string hintAtOpName(StringRef unknown, MLIRContext *context) {
  StringRef mnemonic = unknown.contains('.') ? unknown.split('.').second : unknown;
  context->loadAllAvailableDialects();
  SmallVector<StringRef> guesses;
  for (auto [old, renamed] : context->getImpl().renamedOps)
    if (old == mnemonic)
      guesses.push_back(renamed);
  for (OperationName op : context->getRegisteredOperations())
    if (op.stripDialect() == mnemonic)
      guesses.push_back(op.getStringRef());
  sort(guesses);

  std::string nearest;
  if (Dialect *dialect = context->getLoadedDialect(unknown.split('.').first); dialect && mnemonic != unknown)
    nearest = dialect->suggestOperation(mnemonic);
  if (guesses.empty() && !nearest.empty() && nearest != unknown)
    guesses.push_back(nearest);
  return guesses.empty() ? "" : "; did you mean '" + join(guesses, "' or '") + "'?";
}

} // namespace minir::detail
