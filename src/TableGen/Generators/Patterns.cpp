// -gen-rewriters. `def Twice : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>` becomes
//
//   struct Twice : minir::OpRewritePattern<NegOp> {
//     minir::LogicalResult matchAndRewrite(NegOp matched0, minir::PatternRewriter &rewriter) const override {
//       auto matched1 = matched0.getInput().getDefiningOp<NegOp>();
//       if (!matched1)
//         return rewriter.notifyMatchFailure(matched0, "$input of toy.neg does not come from a toy.neg");
//       minir::Value x = matched1.getInput();
//       ...
#include "TableGen/Generators/Generators.h"
#include "TableGen/Generators/OpModel.h"
#include "minir/Support/StringExtras.h"

#include <functional>
#include <set>

namespace minir::tblgen {
namespace {

/// Each `either` doubles the code of its pattern.
constexpr unsigned kMaxEithers = 4;
constexpr size_t kMaxPatternSize = 10'000;

/// Something that a pattern has in hand, as a C++ expression.
struct Item {
  enum Kind { OneValue, ManyValues, Attribute, Op, Native };
  Kind kind;
  std::string code;
  /// How many values it stands for in a replacement.
  size_t count = 1;
  /// For an op, each of its result fields.
  std::vector<Item> results = {};

  /// As an argument. An op stands for its results, if it has any.
  std::string asArgument() const {
    if (kind != Op || count == 0)
      return code;
    return code + (count == 1 && results[0].kind == OneValue ? "->getResult(0)" : "->getResults()");
  }
};

bool isDirective(const Value &value, StringRef name) {
  return value.kind == Value::Dag && value.items[0]->print() == name;
}

unsigned countDags(const Value &value, function_ref<bool(const Value &)> counts) {
  unsigned total = value.kind == Value::Dag && counts(value);
  for (const Value *item : value.items)
    total += countDags(*item, counts);
  return total;
}

/// Writes the body of one function that matches and rewrites.
class PatternWriter {
public:
  /// Bit `i` of `swaps` takes the operands of the `i`th `either` the other way round.
  PatternWriter(const Record &pattern, unsigned swaps, Code &code)
      : pattern(pattern), swaps(swaps), code(code) {}
  void write();

private:
  void refuseUnless(const std::string &condition, const std::string &reason);
  void refuseIf(const std::string &condition, const std::string &reason);
  void bind(const std::string &name, Item item, Loc loc);
  Item lookUp(const std::string &name, Loc loc) const;
  std::string expand(const std::string &snippet, const std::vector<std::string> &arguments,
                     const std::string &self, Loc loc) const;

  void matchOp(const Value &dag, const std::string &variable);
  void matchArgument(DagArgument argument, const Item &item, const std::string &place);
  void matchNative(const Value &dag, const Item &operand, const std::string &place);
  void matchConstraint(const Value &dag);

  Item build(DagArgument argument, const Record *attr = nullptr);
  Item buildNative(const Value &dag);
  Item buildOp(const Value &dag, const std::string &knownTypes = "");
  std::string buildLocation(const Value &dag);
  std::string buildResultTypes(const Value &dag);
  void replaceRoot(const OpModel &root);

  const Record &pattern;
  unsigned swaps;
  Code &code;
  std::map<std::string, Item> symbols;
  std::vector<std::string> matchedLocations;
  unsigned numMatched = 1, numMade = 0;
};

OpModel getOpOf(const Value &dag) {
  const Value &head = *dag.as(Value::Dag).items[0];
  if (!head.isA("Op"))
    fail(head.loc, "expected an op here, but got {:.80}",
         head.record ? head.record->describe() : head.print());
  return OpModel(*head.record);
}

Item describeOp(const OpModel &op, const std::string &variable) {
  Item item = {Item::Op, variable, op.getFields(Field::Result).size()};
  bool areAllSingle = all_of(op.getFields(Field::Result), std::mem_fn(&Field::isSingle));
  for (auto [index, result] : enumerate(op.getFields(Field::Result))) {
    std::string code = areAllSingle ? fmt::format("{}->getResult({})", variable, index)
                                    : variable + "." + result->getGetter();
    item.results.push_back(result->isSingle() ? Item{Item::OneValue, code}
                                              : Item{Item::ManyValues, "minir::joinValues(" + code + ")"});
  }
  return item;
}

void checkArgumentCount(const OpModel &op, size_t given, Loc loc) {
  if (given != op.getArguments().size())
    fail(loc, "{} has {} operands and attributes, but the pattern gives {}", op.operationName,
         op.getArguments().size(), given);
}

/// Fails unless the enum that `attr` holds has such a case, or for bits such cases.
void checkSpelling(const Record &attr, StringRef spelling, Loc loc) {
  if (attr.isSet("baseAttr"))
    return checkSpelling(attr.getRecord("baseAttr"), spelling, loc);
  const Record &info = attr.isA("EnumAttr") ? attr.getRecord("enum") : attr;
  if (!info.isA("EnumInfo"))
    return;
  SmallVector<StringRef> names = {spelling};
  if (info.isA("BitEnumBase"))
    names = split(spelling, StringRef(info.getString("separator")).contains(',') ? ',' : '|');
  for (StringRef name : names)
    if (none_of(info.getRecords("enumerants"),
                [&](const Record *each) { return each->getString("str") == name.trim(); }))
      fail(loc, "no case of {} is spelled '{}'", info.getString("className"), name.str());
}

/// C++ for a ConstantAttr, or for a case of the enum that `attr` holds. Empty if `value` is neither.
std::string spellConstant(const Value &value, const Record *attr) {
  std::string plain;
  if (value.isA("ConstantAttr")) {
    attr = &value.record->getRecord("attr");
    plain = value.record->getString("value");
    if (value.isA("ConstantEnumCase"))
      checkSpelling(*attr, value.record->getString("spelling"), value.loc);
  } else if (value.isA("EnumCase") && attr) {
    plain = attr->getString("returnType") + "::" + value.record->getString("symbol");
  } else {
    return "";
  }
  if (!attr->isSet("constBuilderCall"))
    fail(value.loc, "'{}' has no constBuilderCall, so there is no constant of it", attr->describe());
  return substitute(attr->getString("constBuilderCall"),
                    {{"0", plain}, {"_builder", "rewriter"}, {"_ctxt", "rewriter.getContext()"}}, value.loc);
}

void PatternWriter::refuseIf(const std::string &condition, const std::string &reason) {
  code.line("    if ({})\n      return rewriter.notifyMatchFailure(matched0, {});", condition, quote(reason));
}

void PatternWriter::refuseUnless(const std::string &condition, const std::string &reason) {
  refuseIf("!(" + condition + ")", reason);
}

/// A name that the source pattern has twice must stand for the same thing.
void PatternWriter::bind(const std::string &name, Item item, Loc loc) {
  if (name.empty() || name == "_")
    return;
  // `$op__1` names the op, and stands for that result of it.
  std::string base = StringRef(name).split("__").first.str();
  if (symbols.contains(base) && numMade > 0)
    fail(loc, "${} is bound twice", base);
  if (symbols.contains(base) && item.kind == Item::Op && symbols.at(base).kind == Item::Op)
    return refuseIf(fmt::format("{}.getOperation() != {}.getOperation()", symbols.at(base).code, item.code),
                    "the places named $" + base + " hold different ops");
  if (symbols.contains(base)) {
    std::string first = lookUp(name, loc).asArgument();
    return refuseUnless(item.kind == Item::ManyValues ? fmt::format("minir::equal({}, {})", first, item.code)
                                                      : first + " == " + item.asArgument(),
                        "the places named $" + name + " hold different things");
  }
  if (item.kind != Item::Op && item.kind != Item::Native) {
    code.line("    [[maybe_unused]] {} the_{} = {};", item.kind == Item::OneValue ? "minir::Value" : "auto",
              base, item.code);
    item.code = "the_" + base;
  }
  symbols.emplace(base, item);
}

Item PatternWriter::lookUp(const std::string &name, Loc loc) const {
  auto [base, suffix] = StringRef(name).split("__");
  auto found = symbols.find(base.str());
  if (found == symbols.end())
    fail(loc, "${} is not bound by the source pattern or an earlier result", name);
  const Item &item = found->second;
  if (suffix.empty())
    return item;
  size_t index = 0;
  if (suffix.getAsInteger(10, index) || index >= item.count || item.kind < Item::Op)
    fail(loc, "${} has no result {}", base.str(), suffix.str());
  if (item.kind == Item::Native)
    return {Item::OneValue, item.count == 1 ? item.code : fmt::format("{}[{}]", item.code, index)};
  return item.results[index];
}

/// Fills in the placeholders of a predicate or a NativeCodeCall.
std::string PatternWriter::expand(const std::string &snippet, const std::vector<std::string> &arguments,
                                  const std::string &self, Loc loc) const {
  Replacements replacements = {
      {"_builder", "rewriter"}, {"_ctxt", "rewriter.getContext()"}, {"_loc", "odsLoc"}};
  if (!self.empty())
    replacements["_self"] = self;
  for (size_t i = 0; i < arguments.size(); ++i) {
    replacements[std::to_string(i)] = arguments[i];
    if (std::string rest = fmt::format("{}...", i); snippet.find(rest) != std::string::npos)
      replacements[rest] = fmt::to_string(fmt::join(arguments.begin() + i, arguments.end(), ", "));
  }
  return substitute(snippet, replacements, loc);
}

void PatternWriter::matchOp(const Value &dag, const std::string &variable) {
  OpModel op = getOpOf(dag);
  matchedLocations.push_back(variable + ".getLoc()");
  bind(dag.labels[0], describeOp(op, variable), dag.loc);

  std::vector<DagArgument> arguments;
  for (DagArgument argument : getArguments(dag)) {
    if (!isDirective(argument.value, "either")) {
      arguments.push_back(argument);
      continue;
    }
    std::vector<DagArgument> pair = getArguments(argument.value);
    if (pair.size() != 2)
      fail(argument.value.loc, "'either' takes two operands");
    arguments.push_back(pair[swaps & 1]);
    arguments.push_back(pair[~swaps & 1]);
    swaps >>= 1;
  }
  checkArgumentCount(op, arguments.size(), dag.loc);

  for (auto [argument, field] : zip(arguments, op.getArguments())) {
    Item item = {field->isVariadic ? Item::ManyValues : Item::OneValue, variable + "." + field->getGetter()};
    std::string place = fmt::format("${} of {}", field->name, op.operationName);
    if (field->group == Field::Attr)
      item.kind = Item::Attribute;
    // A default stands in for an absent attribute. Otherwise a constraint is asked only if it tests for that.
    if (field->isOptional && field->hasDefault())
      item.code = fmt::format(
          "({0} ? {0} : {1}({2}::ConstraintOf{3}::getDefault(rewriter.getContext()).getImpl()))", item.code,
          field->constraint->getString("storageType"), op.qualifiedName, toCamelCase(field->name));
    bool acceptsAbsence =
        argument.value.kind == Value::Unset || field->hasDefault() ||
        (argument.value.isA("AttrConstraint") &&
         StringRef(argument.value.record->getRecord("predicate").getString("predExpr")).contains("!$_self"));
    if (argument.value.isA("OptionalAttr")) {
      std::string test =
          expand(argument.value.record->getRecord("predicate").getString("predExpr"), {}, item.code, dag.loc);
      refuseUnless("!" + item.code + " || (" + test + ")",
                   place + " is not " + argument.value.record->getString("summary"));
      bind(argument.name, item, dag.loc);
      continue;
    }
    if (field->isOptional && !acceptsAbsence)
      refuseIf("!" + item.code, place + " is absent");
    std::string constant =
        item.kind == Item::Attribute ? spellConstant(argument.value, field->constraint) : "";
    if (constant.empty()) {
      matchArgument(argument, item, place);
      continue;
    }
    refuseUnless(item.code + " == " + constant, place + " has another value");
    bind(argument.name, item, dag.loc);
  }
}

void PatternWriter::matchArgument(DagArgument argument, const Item &item, const std::string &place) {
  const Value &value = argument.value;
  if (isDirective(value, "variadic") && item.kind == Item::ManyValues) {
    std::vector<DagArgument> members = getArguments(value);
    refuseIf(fmt::format("{}.size() != {}", item.code, members.size()),
             fmt::format("{} does not have {} values", place, members.size()));
    bind(value.labels[0], item, value.loc);
    for (auto [index, member] : enumerate(members))
      matchArgument(member, {Item::OneValue, fmt::format("{}[{}]", item.code, index)}, place);
  } else if (value.kind == Value::Dag && item.kind != Item::OneValue) {
    fail(value.loc, "{} is no single operand, so it cannot come from an op", place);
  } else if (value.kind == Value::Dag && value.items[0]->isA("NativeCodeCall")) {
    matchNative(value, item, place);
  } else if (value.kind == Value::Dag) {
    OpModel producer = getOpOf(value);
    std::string variable = "matched" + std::to_string(numMatched++);
    code.line("    auto {} = {}.getDefiningOp<{}>();", variable, item.code, producer.qualifiedName);
    refuseIf("!" + variable, fmt::format("{} does not come from a {}", place, producer.operationName));
    matchOp(value, variable);
    if (StringRef(value.labels[0]).contains("__"))
      refuseUnless(fmt::format("minir::is_contained(minir::joinValues({}), minir::Value({}))",
                               lookUp(value.labels[0], value.loc).code, item.code),
                   fmt::format("{} is not ${}", place, value.labels[0]));
  } else if (value.kind != Value::Unset) {
    bool isAttribute = item.kind == Item::Attribute;
    if (!value.isA(isAttribute ? "AttrConstraint" : "TypeConstraint"))
      fail(value.loc, "{} needs a constraint on {}", place, isAttribute ? "an attribute" : "a type");
    std::string self = item.kind == Item::ManyValues ? "type" : item.code + (isAttribute ? "" : ".getType()");
    std::string test =
        expand(value.record->getRecord("predicate").getString("predExpr"), {}, self, value.loc);
    if (item.kind == Item::ManyValues)
      test =
          fmt::format("minir::all_of({}.getTypes(), [&]([[maybe_unused]] minir::Type type) {{ return {}; }})",
                      item.code, test);
    refuseUnless(test, place + " is not " + value.record->getString("summary"));
  }
  bind(argument.name, item, value.loc);
}

// `(ConstantLikeMatcher I32Attr:$value)`
void PatternWriter::matchNative(const Value &dag, const Item &operand, const std::string &place) {
  std::string producer = "matched" + std::to_string(numMatched++);
  code.line("    minir::Operation *{} = {}.getDefiningOp();", producer, operand.code);
  std::vector<std::string> outputs;
  for (DagArgument argument : getArguments(dag)) {
    if (argument.value.kind == Value::Dag)
      fail(argument.value.loc, "a NativeCodeCall that matches takes only constraints and $names");
    outputs.push_back(fmt::format("{}_{}", producer, outputs.size()));
    code.line("    minir::{} {};", argument.value.isA("AttrConstraint") ? "Attribute" : "Value",
              outputs.back());
  }
  const Record &call = *dag.items[0]->record;
  refuseIf(fmt::format("!{} || minir::failed({})", producer,
                       expand(call.getString("expression"), outputs, producer, dag.loc)),
           fmt::format("{} does not match {}", place, call.describe()));
  for (auto [argument, output] : zip(getArguments(dag), outputs))
    matchArgument(argument, {argument.value.isA("AttrConstraint") ? Item::Attribute : Item::OneValue, output},
                  place);
  bind(dag.labels[0], operand, dag.loc);
}

// `(Constraint $a, $b)` or `(Constraint:$self)`.
void PatternWriter::matchConstraint(const Value &dag) {
  const Value &head = *dag.as(Value::Dag).items[0];
  if (!head.isA("Constraint"))
    fail(head.loc, "expected a Constraint here");
  std::vector<std::string> arguments, names;
  std::string self = dag.labels[0].empty() ? "" : lookUp(dag.labels[0], dag.loc).asArgument();
  for (const std::string &name : dag.labels)
    if (!name.empty())
      names.push_back("$" + name);
  for (auto [value, name] : getArguments(dag)) {
    if (value.kind != Value::Unset)
      fail(value.loc, "a constraint takes only names that the source pattern binds");
    arguments.push_back(lookUp(name, value.loc).asArgument());
  }
  if (self.empty() && arguments.size() == 1 && (head.isA("TypeConstraint") || head.isA("AttrConstraint")))
    self = arguments[0];
  if (head.isA("TypeConstraint") && !self.empty())
    self += ".getType()";
  std::string summary = head.record->getString("summary");
  refuseUnless(expand(head.record->getRecord("predicate").getString("predExpr"), arguments, self, dag.loc),
               fmt::format("'{}' does not hold for {}", summary.empty() ? head.record->describe() : summary,
                           fmt::join(names, ", ")));
}

/// `attr` is the constraint of the attribute that is wanted, if one is.
Item PatternWriter::build(DagArgument argument, const Record *attr) {
  const Value &value = argument.value;
  if (value.kind == Value::Unset)
    return lookUp(argument.name, value.loc);
  if (std::string constant = spellConstant(value, attr); !constant.empty())
    return {Item::Attribute, constant};
  if (value.isA("NativeCodeCall")) {
    std::string self = argument.name.empty() ? "" : lookUp(argument.name, value.loc).asArgument();
    return {Item::Native, expand(value.record->getString("expression"), {}, self, value.loc)};
  }
  if (value.kind != Value::Dag)
    fail(value.loc, "expected a $name, a constant attribute, a NativeCodeCall or an op");

  if (isDirective(value, "replaceWithValue")) {
    if (value.items.size() != 2)
      fail(value.loc, "replaceWithValue takes one value");
    return build(getArguments(value)[0]);
  }
  if (isDirective(value, "variadic")) {
    std::vector<std::string> members;
    for (DagArgument member : getArguments(value))
      members.push_back(build(member).asArgument());
    return {Item::ManyValues, fmt::format("minir::joinValues({})", fmt::join(members, ", "))};
  }
  Item item = value.items[0]->isA("NativeCodeCall") ? buildNative(value) : buildOp(value);
  StringRef label = value.labels[0];
  return label.contains("__") ? lookUp(label.str(), value.loc) : item;
}

Item PatternWriter::buildNative(const Value &dag) {
  const Record &call = *dag.items[0]->record;
  std::vector<std::string> arguments;
  std::string location;
  for (DagArgument argument : getArguments(dag)) {
    if (isDirective(argument.value, "location"))
      location = buildLocation(argument.value);
    else
      arguments.push_back(build(argument).asArgument());
  }
  std::string snippet = call.getString("expression");
  for (size_t at = snippet.find("$_loc"); !location.empty() && at != std::string::npos;
       at = snippet.find("$_loc", at + location.size()))
    snippet.replace(at, 5, location);
  Item item = {Item::Native, "made" + std::to_string(numMade++), size_t(call.getInteger("numReturns"))};
  code.line("    {}{};", item.count ? "[[maybe_unused]] auto " + item.code + " = " : "",
            expand(snippet, arguments, "", dag.loc));
  bind(dag.labels[0], item, dag.loc);
  return item;
}

// `(location $a, $b, "name")`
std::string PatternWriter::buildLocation(const Value &dag) {
  std::vector<std::string> parts;
  std::string label;
  for (auto [value, name] : getArguments(dag)) {
    if (value.kind == Value::String)
      label = "rewriter.getStringAttr(" + quote(value.text) + ")";
    else
      parts.push_back(lookUp(name, value.loc).code + ".getLoc()");
  }
  if (parts.empty() && label.empty())
    fail(dag.loc, "'location' needs a $name or a string");
  if (parts.empty())
    return "minir::NameLoc::get(" + label + ")";
  return fmt::format("rewriter.getFusedLoc({{{}}}{})", fmt::join(parts, ", "),
                     label.empty() ? "" : ", " + label);
}

// `(returnType $value, "C++", (NativeCodeCall ...))`
std::string PatternWriter::buildResultTypes(const Value &dag) {
  std::vector<std::string> types;
  for (DagArgument argument : getArguments(dag)) {
    if (argument.value.kind == Value::String)
      types.push_back(expand(argument.value.text, {}, "", argument.value.loc));
    else if (argument.value.kind == Value::Unset)
      types.push_back(build(argument).asArgument() + ".getType()");
    else
      types.push_back(build(argument).code);
  }
  return fmt::format("minir::TypeRange(minir::SmallVector<minir::Type, 2>{{{}}})", fmt::join(types, ", "));
}

/// Without `knownTypes` or a `returnType`, a builder of the op must find the result types.
Item PatternWriter::buildOp(const Value &dag, const std::string &knownTypes) {
  OpModel op = getOpOf(dag);
  std::vector<DagArgument> given;
  std::string location = "odsLoc", types = op.traits.has("SameOperandsAndResultType") ? "" : knownTypes;
  for (DagArgument argument : getArguments(dag)) {
    if (isDirective(argument.value, "location"))
      location = buildLocation(argument.value);
    else if (isDirective(argument.value, "returnType"))
      types = buildResultTypes(argument.value);
    else
      given.push_back(argument);
  }
  checkArgumentCount(op, given.size(), dag.loc);
  if (types.empty() && op.record.getList("builders").empty() &&
      !op.traits.has("FirstAttrDerivedResultType") &&
      !StringRef(op.record.getString("extraClassDeclaration")).contains("build"))
    for (const Field *result : op.getFields(Field::Result))
      if (!result->isVariadic && !op.knowsTypeOf(*result))
        fail(dag.loc, "nothing gives the result type of this {}; add (returnType ...)", op.operationName);

  std::vector<std::string> arguments = {location};
  if (!types.empty())
    arguments.push_back(types);
  for (auto [argument, field] : zip(given, op.getArguments())) {
    Item item = build(argument, field->group == Field::Attr ? field->constraint : nullptr);
    if (item.kind != Item::Native && (item.kind == Item::Attribute) != (field->group == Field::Attr))
      fail(argument.value.loc, "${} of {} needs {}", field->name, op.operationName,
           field->group == Field::Attr ? "an attribute" : "a value");
    arguments.push_back(item.asArgument());
  }
  Item item = describeOp(op, "made" + std::to_string(numMade++));
  code.line("    [[maybe_unused]] auto {} = rewriter.create<{}>({});", item.code, op.qualifiedName,
            fmt::join(arguments, ", "));
  bind(dag.labels[0], item, dag.loc);
  return item;
}

/// The last values that the result patterns give replace the root's results. Those before are auxiliary.
void PatternWriter::replaceRoot(const OpModel &root) {
  auto countValues = [&](const Value &dag) -> size_t {
    const Value &head = *dag.as(Value::Dag).items[0];
    if (head.isA("NativeCodeCall"))
      return head.record->getInteger("numReturns");
    return head.isA("Op") && !StringRef(dag.labels[0]).contains("__") ? describeOp(getOpOf(dag), "").count
                                                                      : 1;
  };
  std::vector<const Value *> results = pattern.getList("resultPatterns");
  size_t first = results.size(), missing = root.getFields(Field::Result).size();
  for (; missing > 0; missing -= countValues(*results[--first]))
    if (first == 0 || countValues(*results[first - 1]) > missing)
      fail(pattern.loc, "the last result patterns must give just the {} results of {}",
           root.getFields(Field::Result).size(), root.operationName);

  std::vector<std::string> replacements;
  size_t position = 0;
  for (auto [index, dag] : enumerate(results)) {
    if (index < first || !dag->as(Value::Dag).items[0]->isA("Op") ||
        StringRef(dag->labels[0]).contains("__")) {
      Item item = build({*dag, ""});
      if (index >= first && item.count > 0)
        replacements.push_back(item.asArgument());
    } else if (countValues(*dag) == 0) {
      buildOp(*dag);
    } else {
      std::string types = "matched0->getResultTypes()";
      if (first + 1 < results.size()) {
        std::vector<std::string> replaced;
        for (size_t i = 0; i < countValues(*dag); ++i)
          replaced.push_back(describeOp(root, "matched0").results[position + i].code);
        types = fmt::format("minir::ValueRange(minir::joinValues({})).getTypes()", fmt::join(replaced, ", "));
      }
      replacements.push_back(buildOp(*dag, types).asArgument());
    }
    position += index < first ? 0 : countValues(*dag);
  }
  // These may still read the root.
  for (const Value *dag : pattern.getList("supplementalPatterns"))
    build({*dag, ""});
  if (replacements.empty())
    code.line("    rewriter.eraseOp(matched0);");
  else
    code.line("    rewriter.replaceOp(matched0, minir::joinValues({}));", fmt::join(replacements, ", "));
}

void PatternWriter::write() {
  const Value &source = pattern.get("sourcePattern");
  matchOp(source, "matched0");
  for (const Value *constraint : pattern.getList("constraints"))
    matchConstraint(*constraint);
  code.line("    [[maybe_unused]] minir::Location odsLoc = {};",
            matchedLocations.size() == 1
                ? matchedLocations[0]
                : fmt::format("rewriter.getFusedLoc({{{}}})", fmt::join(matchedLocations, ", ")));
  replaceRoot(getOpOf(source));
  code.line("    return minir::success();");
}

void collectMadeOps(const Value &value, std::set<std::string> &names) {
  if (value.kind == Value::Dag && value.items[0]->isA("Op"))
    names.insert(quote(getOpOf(value).operationName));
  for (const Value *item : value.items)
    collectMadeOps(*item, names);
}

void writePattern(const Record &pattern, const std::string &name, Code &code) {
  const Value &source = pattern.get("sourcePattern");
  for (const char *part : {"sourcePattern", "resultPatterns", "constraints", "supplementalPatterns"})
    if (pattern.get(part).weight > kMaxPatternSize)
      fail(pattern.loc, "a pattern has at most {} parts", kMaxPatternSize);
  std::string root = getOpOf(source).qualifiedName;
  std::vector<DagArgument> delta = getArguments(pattern.get("benefitDelta"));
  if (delta.size() != 1 || delta[0].value.getInteger() < -60000 || delta[0].value.number > 60000)
    fail(pattern.getLoc("benefitDelta"), "expected (addBenefit N), with N within 60000 of zero");
  int64_t benefit =
      countDags(source, [](const Value &dag) { return dag.items[0]->isA("Op"); }) + delta[0].value.number;
  if (benefit < 0)
    fail(pattern.getLoc("benefitDelta"), "the benefit comes to less than zero");
  unsigned numEithers = countDags(source, [](const Value &dag) { return isDirective(dag, "either"); });
  if (numEithers > kMaxEithers)
    fail(source.loc, "a pattern has at most {} of 'either'", kMaxEithers);
  std::set<std::string> made;
  collectMadeOps(pattern.get("resultPatterns"), made);

  code.line("struct {0} : minir::OpRewritePattern<{1}> {{\n"
            "  {0}(minir::MLIRContext *context) : OpRewritePattern(context, {2}, {{{3}}}) {{}}",
            name, root, benefit, fmt::join(made, ", "));
  std::string parameters = "(" + root + " matched0, minir::PatternRewriter &rewriter) const";
  std::vector<std::string> attempts;
  for (unsigned swaps = 0; numEithers > 0 && swaps < 1u << numEithers; ++swaps) {
    code.line("  minir::LogicalResult tryOrder{}{} {{", swaps, parameters);
    PatternWriter(pattern, swaps, code).write();
    code.line("  }}");
    attempts.push_back(fmt::format("tryOrder{}(matched0, rewriter).succeeded()", swaps));
  }
  code.line("  minir::LogicalResult matchAndRewrite{} override {{", parameters);
  if (attempts.empty())
    PatternWriter(pattern, 0, code).write();
  else
    code.line("    return minir::success({});", fmt::join(attempts, " || "));
  code.line("  }}\n}};\n");
}

/// A run of digits in a name counts as a number, so P2 comes before P10.
std::string getSortKey(StringRef name) {
  std::string key;
  while (!name.empty()) {
    StringRef digits = name.take_while(isDigit);
    key += digits.empty() ? name.take_front(1).str() : fmt::format("{:0>20}", digits.str());
    name = name.drop_front(std::max<size_t>(digits.size(), 1));
  }
  return key;
}

} // namespace

void generateRewriters(const Input &input, Code &code) {
  std::vector<std::pair<StringRef, std::string>> byRecordName;
  std::map<std::string, unsigned> numUnnamed;
  for (const Record *pattern : input.getAll("Pattern")) {
    onBehalfOf(pattern->loc, [&] {
      // A pattern without a name is called after its root, for --explain and the trace: `AddOpPattern2`.
      std::string stem = getOpOf(pattern->get("sourcePattern")).className + "Pattern";
      std::string name = pattern->isAnonymous ? stem + std::to_string(++numUnnamed[stem]) : pattern->name;
      writePattern(*pattern, name, code);
      byRecordName.emplace_back(pattern->name, name);
    });
  }
  code.line(
      "[[maybe_unused]] void populateWithGenerated([[maybe_unused]] minir::RewritePatternSet &patterns) {{");
  // Of equal benefits the first wins, and mlir-tblgen adds them in the order of their records' names.
  stable_sort(byRecordName,
              [](const auto &a, const auto &b) { return getSortKey(a.first) < getSortKey(b.first); });
  for (const auto &pattern : byRecordName)
    code.line("  patterns.add<{}>(patterns.getContext());", pattern.second);
  code.line("}}");
}

} // namespace minir::tblgen
