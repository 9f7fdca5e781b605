// The table of registered passes, and the parser of textual pipelines.

#include "Pass/PassNameHints.h"
#include "Pass/PipelineText.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/raw_ostream.h"

#include <atomic>

namespace minir {

namespace {
/// The registry is the one thing that all contexts share. It is a list that only grows at its front, so that
/// a thread may read it while another adds to it. A later entry hides an earlier one of the same argument.
struct RegisteredPass {
  PassRegistryEntry entry;
  const RegisteredPass *earlier;
};
std::atomic<const RegisteredPass *> latestRegisteredPass;
} // namespace

const PassRegistryEntry *PassRegistryEntry::lookup(StringRef argument) {
  for (const RegisteredPass *pass = latestRegisteredPass; pass; pass = pass->earlier)
    if (pass->entry.getPassArgument() == argument)
      return &pass->entry;
  return nullptr;
}

SmallVector<const PassRegistryEntry *> PassRegistryEntry::getAll() {
  SmallVector<const PassRegistryEntry *> entries;
  for (const RegisteredPass *pass = latestRegisteredPass; pass; pass = pass->earlier)
    if (lookup(pass->entry.argument) == &pass->entry)
      entries.push_back(&pass->entry);
  minir::sort(entries, [](auto *a, auto *b) { return a->argument < b->argument; });
  return entries;
}

void detail::registerPassEntry(PassRegistryEntry entry, const PassOptions &options) {
  for (const PassOptions::OptionBase *option : options.getOptions())
    entry.optionsHelp += option->getArgStr().str() + ": " + option->getDescription().str() + "\n";
  auto *pass = new RegisteredPass{std::move(entry), latestRegisteredPass};
  while (!latestRegisteredPass.compare_exchange_weak(pass->earlier, pass))
    continue;
}

LogicalResult detail::parsePassOptions(PassOptions &options, StringRef text, PassErrorHandler errorHandler) {
  std::string message;
  raw_string_ostream errors(message);
  return succeeded(options.parseFromString(text, errors)) ? success() : errorHandler(errors.str());
}

void registerPass(const PassAllocatorFunction &allocator) {
  std::unique_ptr<Pass> sample = allocator();
  if (sample->getArgument().empty())
    reportFatalError("the pass '" + sample->getName().str() + "' needs a getArgument() to be registered");
  auto add = [allocator](OpPassManager &manager, StringRef options, PassErrorHandler errorHandler) {
    std::unique_ptr<Pass> pass = allocator();
    if (failed(pass->initializeOptions(options, errorHandler)))
      return failure();
    std::optional<StringRef> wanted = pass->getOpName(), anchor = manager.getOpName();
    if (manager.getNesting() == OpPassManager::Nesting::Explicit && wanted && anchor && *wanted != *anchor)
      return errorHandler("it runs on '" + wanted->str() + "', not on '" + anchor->str() + "'; nest it as " +
                          wanted->str() + "(" + pass->getArgument().str() + ")");
    manager.addPass(std::move(pass));
    return success();
  };
  detail::registerPassEntry({sample->getArgument().str(), sample->getDescription().str(), "", add}, *sample);
}

namespace {

class PipelineParser {
public:
  PipelineParser(StringRef text, raw_ostream &errors) : text(text), rest(text.ltrim()), errors(errors) {}

  /// pipeline ::= op-name `(` elements `)`
  FailureOr<OpPassManager> parseAnchored() {
    StringRef anchor = parseName();
    if (anchor.empty() || !consume("("))
      return fail(text, "expected the op that the pipeline runs on, as in 'builtin.module(...)'");
    OpPassManager manager(anchor);
    if (failed(parseNested(manager, 1)) || failed(expectEnd()))
      return failure();
    return manager;
  }

  /// elements ::= (element (`,` element)*)?
  LogicalResult parseElements(OpPassManager &manager, unsigned depth) {
    if (rest.empty() || rest.starts_with(")"))
      return success();
    do {
      if (failed(parseElement(manager, depth)))
        return failure();
    } while (consume(","));
    return success();
  }

  LogicalResult expectEnd() { return rest.empty() ? success() : fail(rest, "expected ',' or the end"); }

private:
  static constexpr unsigned maxDepth = 100;

  /// element ::= op-name `(` elements `)` | pass-name (`{` options `}`)?
  LogicalResult parseElement(OpPassManager &manager, unsigned depth) {
    StringRef name = parseName();
    if (name.empty())
      return fail(rest, "expected the name of a pass or of an op");
    if (consume("("))
      return parseNested(manager.nest(name), depth + 1);

    StringRef options;
    if (consume("{")) {
      options = rest.take_front(detail::findUnnested(rest, "}"));
      rest = rest.drop_front(options.size());
      if (!consume("}"))
        return fail(options, "these options lack their closing '}'");
    }
    const PassRegistryEntry *entry = PassRegistryEntry::lookup(name);
    if (!entry)
      return fail(name, detail::describeUnknownPass(name, "'" + name.str() +
                                                              "' is not a registered pass or pipeline"));
    return entry->addToPipeline(manager, options, [&](const Twine &message) {
      return fail(name, "cannot add '" + name.str() + "': " + message.str());
    });
  }

  LogicalResult parseNested(OpPassManager &manager, unsigned depth) {
    if (depth > maxDepth)
      return fail(rest, "pipelines nest too deeply");
    if (failed(parseElements(manager, depth)))
      return failure();
    return consume(")") ? success() : fail(rest, "expected ',' or ')'");
  }

  StringRef parseName() {
    StringRef name = rest.take_front(detail::findUnnested(rest, ",(){} \t\r\n"));
    rest = rest.drop_front(name.size()).ltrim();
    return name;
  }

  bool consume(StringRef token) {
    bool found = rest.consume_front(token);
    rest = rest.ltrim();
    return found;
  }

  /// Reports an error with a caret under the start of `where`, a part of the text.
  LogicalResult fail(StringRef where, const std::string &message) {
    errors << message << '\n';
    for (char c : text)
      errors << (c == '\n' || c == '\t' ? ' ' : c);
    errors << '\n' << std::string(where.data() - text.data(), ' ') << "^\n";
    return failure();
  }

  StringRef text, rest;
  raw_ostream &errors;
};

} // namespace

LogicalResult parsePassPipeline(StringRef text, OpPassManager &manager, raw_ostream &errors) {
  PipelineParser parser(text, errors);
  return failed(parser.parseElements(manager, 0)) ? failure() : parser.expectEnd();
}

LogicalResult parsePassPipeline(StringRef text, OpPassManager &manager) {
  return parsePassPipeline(text, manager, errs());
}

FailureOr<OpPassManager> parsePassPipeline(StringRef text, raw_ostream &errors) {
  return PipelineParser(text, errors).parseAnchored();
}

FailureOr<OpPassManager> parsePassPipeline(StringRef text) { return parsePassPipeline(text, errs()); }

} // namespace minir
