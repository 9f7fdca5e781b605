// What a context knows of the dialects' classes of types and attributes: storages, interfaces and syntaxes.
#include "IR/ContextImpl.h"
#include "IR/Print/Syntax.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Support/STLExtras.h"

namespace minir {
using detail::ClassSyntax;
using detail::Storage;

const Storage *detail::uniqueOfDialect(MLIRContext *context, StorageKind kind, const ClassInfo &info,
                                       uint64_t hash, function_ref<bool(const Storage *)> isEqual,
                                       function_ref<DialectStorage *(StorageAllocator &)> construct) {
  return context->getUniquer().get(kind, info, hash, isEqual, construct);
}

void detail::reportNullHandle() {
  reportFatalError("a method was called on a null type, attribute or affine map; a dyn_cast that does not "
                   "fit gives null, and so does asking for an attribute that is absent");
}

void detail::requireValid(MLIRContext *context, StringRef name,
                          function_ref<LogicalResult(EmitErrorFn)> verify) {
  AsmParser *parser = context->getImpl().parser;
  auto report = [&] {
    return parser ? parser->emitError(parser->getNameLoc()) : emitError(UnknownLoc::get(context));
  };
  if (failed(verify(report)) && !parser)
    reportFatalError("invalid parameters for '" + name.str() +
                     "'; getChecked gives null instead of stopping");
}

const void *detail::findInterface(const Storage *storage, TypeID interface) {
  for (const auto &attached : reverse(storage->context->getImpl().attachedInterfaces))
    if (attached.interface == interface && attached.isOfClass(storage))
      return attached.table;
  const ClassInfo *info = getClassInfo(storage);
  return info ? info->findInterface(interface) : nullptr;
}

void detail::attachInterface(MLIRContext &context, TypeID interface, bool (*isOfClass)(const Storage *),
                             const void *table) {
  context.getImpl().attachedInterfaces.push_back({interface, isOfClass, table});
}

void detail::addClassSyntax(MLIRContext *context, const ClassSyntax &syntax) {
  auto *kept = context->getImpl().arena.create<ClassSyntax>(syntax);
  if (syntax.syntax)
    kept->compiledSyntax = &compileSyntax(syntax, context);
  context->getImpl().classSyntaxes.push_back(kept);
}

const ClassSyntax *detail::findClassSyntax(MLIRContext *context, TypeID id) {
  for (const ClassSyntax *syntax : context->getImpl().classSyntaxes)
    if (syntax->id == id)
      return syntax;
  return nullptr;
}

const ClassSyntax *detail::findClassSyntax(MLIRContext *context, bool isType, StringRef dialect,
                                           StringRef mnemonic) {
  for (const ClassSyntax *syntax : context->getImpl().classSyntaxes)
    if (syntax->isType == isType && syntax->name.split('.') == std::pair(dialect, mnemonic))
      return syntax;
  return nullptr;
}

void detail::printNameAndParams(const Storage *typeOrAttr, AsmPrinter &printer) {
  const ClassInfo &info = *getClassInfo(typeOrAttr);
  const ClassSyntax *syntax = findClassSyntax(typeOrAttr->context, info.id);
  if (!syntax || !syntax->print)
    reportFatalError(
        "'" + info.name.str() +
        "' cannot be printed: give it a syntax string or a `print`, and list it in its dialect's "
        "addTypes or addAttributes; or override the dialect's printType or printAttribute");
  printer << info.name.split('.').second;
  syntax->print(*syntax, typeOrAttr, printer);
}

void Dialect::printType(Type type, AsmPrinter &printer) const { printNameAndParams(type.getImpl(), printer); }

void Dialect::printAttribute(Attribute attr, AsmPrinter &printer) const {
  printNameAndParams(attr.getImpl(), printer);
}

} // namespace minir
