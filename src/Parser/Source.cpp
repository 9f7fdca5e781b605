// The entry points of the parser: refuses what is not UTF-8 text, and wraps the ops in a module.
#include "Parser/Source.h"

#include "IR/ContextImpl.h"
#include "Parser/ParserImpl.h"
#include "minir/IR/Verifier.h"

namespace minir {
using detail::Parser;
using detail::Source;

/// The first byte that is not part of a UTF-8 sequence, or null.
static const char *findInvalidUtf8(const char *position, const char *end) {
  while (position < end) {
    uint64_t words[4] = {};
    if (end - position >= 32) {
      std::memcpy(words, position, 32);
      if (!((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080)) {
        position += 32;
        continue;
      }
    }
    uint8_t lead = *position;
    if (lead >= 0x80 && (lead < 0xC2 || lead > 0xF4))
      return position;
    int length = std::max(std::countl_one(lead), 1);
    for (int i = 1; i < length; ++i)
      if ((position[i] & 0xC0) != 0x80)
        return position;

    position += length;
  }
  return nullptr;
}

static LogicalResult checkEncoding(Parser &parser) {
  StringRef text(parser.lexer.begin, parser.lexer.end - parser.lexer.begin);
  auto errorAt = [&](const char *position) { return emitError(parser.getLocation(position)); };
  if (text.starts_with("ML\xEFR"))
    return errorAt(text.data())
           << "this is MLIR bytecode, which minir does not read; mlir-opt converts it to text";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.take_front(2).contains('\0'))
    return errorAt(text.data()) << "this is UTF-16, UTF-32 or not text; save the file as UTF-8";
  if (const char *invalid = findInvalidUtf8(text.begin(), text.end()))
    return errorAt(invalid) << "this byte is not valid UTF-8; save the file as UTF-8";
  return success();
}

/// A new module that holds the ops of the text, unverified.
static OwningOpRef<ModuleOp> parseIntoModule(const Source &source, MLIRContext *context) {
  // The module is destroyed first on failure, because it may use the parser's placeholders.
  Parser parser(source, context);
  parser.externalResources = source.externalResources;
  OwningOpRef<ModuleOp> module = ModuleOp::create(FileLineColLoc::get(context, source.name, 0, 0));
  if (failed(checkEncoding(parser)))
    return nullptr;
  parser.pageOutAll();
  if (parser.parseFile(module->getBodyRegion()))
    return nullptr;
  parser.pageOutAll();
  // A copy, since a migration may load dialects.
  for (auto *migrate : to_vector(context->getImpl().migrations))
    if (failed(migrate(module->getBodyRegion())))
      return nullptr;
  return module;
}

static Operation *parseAndUnwrap(const Source &source, const ParserConfig &config, bool anyOp) {
  OwningOpRef<ModuleOp> module = parseIntoModule(source, config.getContext());
  if (!module)
    return nullptr;
  Block &body = *module->getBody();
  bool unwrap = body.getOperations().size() == 1 && (anyOp || isa<ModuleOp>(&body.front()));
  if (config.shouldVerifyAfterParse() && failed(verify(module->getOperation())))
    return nullptr;
  if (!unwrap)
    return module.release();
  Operation *op = &body.front();
  op->remove();
  return op;
}

OwningOpRef<ModuleOp> detail::parseModule(const Source &source, const ParserConfig &config) {
  return ModuleOp(parseAndUnwrap(source, config, /*anyOp=*/false));
}

OwningOpRef<Operation *> detail::parseSoleOp(const Source &source, const ParserConfig &config) {
  OwningOpRef<ModuleOp> module = parseIntoModule(source, config.getContext());
  if (!module)
    return nullptr;
  Block::OpListType &ops = module->getBody()->getOperations();
  if (ops.size() != 1) {
    emitError(ops.empty() ? module->getLoc() : ops.back().getLoc())
        << "source must contain a single top-level operation, found: " << ops.size();
    return nullptr;
  }
  OwningOpRef<Operation *> op = ops.remove(&ops.front());
  if (config.shouldVerifyAfterParse() && failed(verify(*op)))
    return nullptr;
  return op;
}

Operation *detail::parseTopLevelOp(StringRef text, StringRef sourceName, const ParserConfig &config,
                                   bool anyOp) {
  return parseAndUnwrap({sourceName, text.str()}, config, anyOp);
}

Operation *detail::parseTopLevelOpOfFile(StringRef filename, const ParserConfig &config, bool anyOp) {
  SourceFile file;
  if (std::string error; failed(file.read(filename, error))) {
    emitError(UnknownLoc::get(config.getContext()), error);
    return nullptr;
  }
  return parseAndUnwrap({filename, file.getText(), 1, &file}, config, anyOp);
}

void detail::rejectTopLevelOp(Operation *op, StringRef expectedName) {
  emitError(op->getLoc()) << "expected a single '" << expectedName << "' op at the top level";
  op->erase();
}

LogicalResult parseSourceString(StringRef text, Block *block, const ParserConfig &config,
                                StringRef sourceName) {
  OwningOpRef<ModuleOp> module = parseIntoModule({sourceName, text.str()}, config.getContext());
  if (!module || (config.shouldVerifyAfterParse() && failed(verify(module->getOperation()))))
    return failure();
  block->getOperations().splice(block->end(), module->getBody()->getOperations());
  return success();
}

template <class T, class Read> static T parseWhole(StringRef text, MLIRContext *context, Read read) {
  std::string terminated = text.str();
  Parser parser({"", terminated}, context);
  T result = read(parser);
  if (!result || parser.token.is(detail::Token::End))
    return result;
  parser.expected("the end of the text");
  return {};
}

Type parseType(StringRef text, MLIRContext *context) {
  return parseWhole<Type>(text, context, [](Parser &parser) { return parser.readType(); });
}

Attribute parseAttribute(StringRef text, MLIRContext *context, Type type) {
  return parseWhole<Attribute>(text, context, [&](Parser &parser) { return parser.readAttribute(type); });
}

} // namespace minir
