// Text to IR: `OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);`.
//
// On bad input these report a located error to the context and return null or failure.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OwningOpRef.h"

namespace minir {

class ParserConfig {
public:
  ParserConfig(MLIRContext *context, bool verifyAfterParse = true)
      : context(context), verify(verifyAfterParse) {}
  MLIRContext *getContext() const { return context; }
  bool shouldVerifyAfterParse() const { return verify; }

private:
  MLIRContext *context;
  bool verify;
};

namespace detail {
/// The text's only op if it is a module or `anyOp` is set; otherwise a new module around its ops.
Operation *parseTopLevelOp(StringRef text, StringRef sourceName, const ParserConfig &config, bool anyOp);
Operation *parseTopLevelOpOfFile(StringRef filename, const ParserConfig &config, bool anyOp);
/// Erases `op` and reports an error.
void rejectTopLevelOp(Operation *op, StringRef expectedName);

template <class OpT> OwningOpRef<OpT> ownTopLevelOp(Operation *op) {
  if constexpr (!std::is_pointer_v<OpT>) {
    if (op && !isa<OpT>(op))
      rejectTopLevelOp(std::exchange(op, nullptr), OpT::getOperationName());
  }
  return OwningOpRef<OpT>(OpT(op));
}

template <class OpT> inline constexpr bool kIsModule = std::is_same_v<OpT, ModuleOp>;
} // namespace detail

/// Parses one `OpT`. A ModuleOp is implied if the text does not spell it.
template <class OpT = Operation *>
OwningOpRef<OpT> parseSourceString(StringRef text, const ParserConfig &config, StringRef sourceName = "") {
  return detail::ownTopLevelOp<OpT>(
      detail::parseTopLevelOp(text, sourceName, config, !detail::kIsModule<OpT>));
}

/// The file name "-" stands for standard input.
template <class OpT = Operation *>
OwningOpRef<OpT> parseSourceFile(StringRef filename, const ParserConfig &config) {
  return detail::ownTopLevelOp<OpT>(detail::parseTopLevelOpOfFile(filename, config, !detail::kIsModule<OpT>));
}

/// Appends the ops of `text` to `block`.
LogicalResult parseSourceString(StringRef text, Block *block, const ParserConfig &config,
                                StringRef sourceName = "");

/// The type or attribute that is all of `text`.
Type parseType(StringRef text, MLIRContext *context);
Attribute parseAttribute(StringRef text, MLIRContext *context, Type type = {});

} // namespace minir
