// The context: loading dialects, and finding ops by name or class.
#include "minir/IR/MLIRContext.h"

#include "IR/ContextImpl.h"
#include "minir/IR/BuiltinDialect.h"
#include "minir/Support/STLExtras.h"

namespace minir {

void DialectRegistry::insert(StringRef name, Constructor constructor) {
  if (!getConstructor(name))
    dialects.emplace_back(name, constructor);
}

void DialectRegistry::addExtension(StringRef name, Extension extension) {
  if (!is_contained(extensions, std::pair(name, extension)))
    extensions.emplace_back(name, extension);
}

void DialectRegistry::addExtension(TypedExtension extension) {
  if (none_of(typedExtensions,
              [&](const TypedExtension &known) { return known.function == extension.function; }))
    typedExtensions.push_back({extension.function, extension.isReady, extension.run});
}

void DialectRegistry::runReadyExtensions(MLIRContext *context) {
  // By index, because an extension may load a dialect or add extensions.
  for (size_t i = 0; i < typedExtensions.size(); ++i) {
    TypedExtension extension = typedExtensions[i];
    if (extension.hasRun || !extension.isReady(context))
      continue;
    typedExtensions[i].hasRun = true;
    extension.run(extension.function, context);
  }
}

void DialectRegistry::appendTo(DialectRegistry &other) const {
  for (const TypedExtension &extension : typedExtensions)
    other.addExtension(extension);
  for (auto [name, constructor] : dialects)
    other.insert(name, constructor);
  for (auto [name, extension] : extensions)
    other.addExtension(name, extension);
}

DialectRegistry::Constructor DialectRegistry::getConstructor(StringRef name) const {
  for (auto [candidate, constructor] : dialects)
    if (candidate == name)
      return constructor;
  return nullptr;
}

SmallVector<StringRef> DialectRegistry::getDialectNames() const {
  SmallVector<StringRef> names;
  for (const auto &entry : dialects)
    names.push_back(entry.first);
  return names;
}

MLIRContext::MLIRContext(Threading) : impl(new detail::ContextImpl) { loadDialect<BuiltinDialect>(); }

MLIRContext::MLIRContext(const DialectRegistry &registry, Threading) : MLIRContext() {
  appendDialectRegistry(registry);
}

void MLIRContext::setChecks(Checks newChecks) {
  checks = newChecks;
  if (checks == Checks::Off)
    impl->checkedOps.clear(); // From now on their memory may be reused.
  else
    host::explainCrashes();
}

bool detail::ContextImpl::abandonLivingOps() {
  static const OpInfo withoutContext;
  auto abandon = [](ValueRange values) {
    for (Value value : values) {
      value.getImpl()->erased = true;
      value.getImpl()->type = nullptr;
    }
  };
  bool anyLives = false;
  for (Operation *op : checkedOps) {
    if (op->erased)
      continue;
    abandon(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        abandon(block.getArguments());
    op->erased = true;
    op->info = &withoutContext;
    anyLives = true;
  }
  return anyLives;
}

MLIRContext::~MLIRContext() {
  // Leaking ops is allowed, and using them is not. Their marks must stay readable.
  if (!impl->abandonLivingOps())
    delete &impl->pool;
  for (const auto &entry : impl->dialects)
    delete entry.second;
  for (OpInfo *info : impl->opInfos)
    delete info;
  delete impl;
}

Dialect *MLIRContext::getOrLoadDialect(StringRef name, Dialect *(*constructor)(MLIRContext *)) {
  for (auto [loadedName, dialect] : impl->dialects)
    if (loadedName == name)
      return dialect;

  // The entry comes first, so that two dialects may load each other.
  size_t index = impl->dialects.size();
  impl->dialects.emplace_back(name, nullptr);
  Dialect *dialect = constructor(this);
  impl->dialects[index] = {dialect->getNamespace(), dialect};
  for (OpInfo *info : impl->opInfos)
    if (!info->dialect && OperationName(info).getDialectNamespace() == name)
      info->dialect = dialect;
  for (auto [extended, extension] : impl->registry.getExtensions())
    if (extended == name)
      extension(this, dialect);
  impl->registry.runReadyExtensions(this);
  return dialect;
}

Dialect *MLIRContext::getOrLoadDialect(StringRef name) {
  DialectRegistry::Constructor constructor = impl->registry.getConstructor(name);
  return constructor ? getOrLoadDialect(name, constructor) : getLoadedDialect(name);
}

Dialect *MLIRContext::getLoadedDialect(StringRef name) {
  for (auto [loadedName, dialect] : impl->dialects)
    if (loadedName == name)
      return dialect;
  return nullptr;
}

SmallVector<Dialect *> MLIRContext::getLoadedDialects() {
  SmallVector<Dialect *> loaded;
  for (const auto &entry : impl->dialects)
    if (entry.second)
      loaded.push_back(entry.second);
  sort(loaded, [](Dialect *a, Dialect *b) { return a->getNamespace() < b->getNamespace(); });
  return loaded;
}

void MLIRContext::appendDialectRegistry(const DialectRegistry &registry) {
  size_t numKnown = impl->registry.getExtensions().size();
  registry.appendTo(impl->registry);
  for (auto [name, extension] : impl->registry.getExtensions().drop_front(numKnown))
    if (Dialect *dialect = getLoadedDialect(name))
      extension(this, dialect);
  impl->registry.runReadyExtensions(this);
}

const DialectRegistry &MLIRContext::getDialectRegistry() { return impl->registry; }

void MLIRContext::loadAllAvailableDialects() {
  for (StringRef name : impl->registry.getDialectNames())
    getOrLoadDialect(name);
}

void MLIRContext::allowUnregisteredDialects(bool allow) { impl->allowsUnregisteredDialects = allow; }
bool MLIRContext::allowsUnregisteredDialects() { return impl->allowsUnregisteredDialects; }
DiagnosticEngine &MLIRContext::getDiagEngine() { return impl->diagnostics; }
unsigned MLIRContext::getValueIdBound() const { return impl->valueIdBound; }

SmallVector<OperationName, 0> MLIRContext::getRegisteredOperations() {
  SmallVector<OperationName, 0> names;
  for (OpInfo *info : impl->opInfos)
    if (info->registered)
      names.emplace_back(info);
  return names;
}

OpInfo *MLIRContext::lookupOpInfo(StringRef name) {
  OpInfo *info = impl->opsByName.lookup(name);
  return info && info->registered ? info : nullptr;
}

OpInfo &MLIRContext::getOpInfo(TypeID opClass, StringRef name) {
  if (OpInfo *info = impl->opsByClass.lookup(opClass.getAsOpaquePointer()))
    return *info;
  reportFatalError("the op '" + name.str() + "' is not registered in this context: load its dialect first");
}

OpInfo &detail::ContextImpl::getOrCreateOpInfo(StringRef name, MLIRContext *context) {
  if (OpInfo *known = opsByName.lookup(name))
    return *known;
  auto *info = new OpInfo;
  info->name = StringAttr::get(context, name);
  info->dialectName = StringAttr::get(context, name.split('.').first);
  info->context = context;
  info->dialect = context->getLoadedDialect(OperationName(info).getDialectNamespace());
  info->id = opInfos.size();
  opInfos.push_back(info);
  opsByName[info->name.getValue()] = info;
  return *info;
}

} // namespace minir
