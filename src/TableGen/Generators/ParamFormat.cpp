// The assemblyFormat of a type or attribute: each parameter is spelled once, and none can get lost.
#include "TableGen/Generators/Ambiguity.h"

namespace minir::tblgen {
namespace {

/// `T` of `name<T>`; empty if the type is something else.
StringRef getArgumentOf(StringRef type, StringRef name) {
  auto [head, rest] = type.split('<');
  return head.ends_with(name) && rest.consume_back(">") ? rest.trim() : StringRef();
}

/// How the text of a C++ type starts, as far as its name tells.
Reading readAsCpp(StringRef type) {
  for (StringRef list : {"ArrayRef", "SmallVector", "vector", "optional"}) {
    if (StringRef element = getArgumentOf(type, list); !element.empty()) {
      Reading reading = readAsCpp(element.split(',').first);
      reading.mayBeEmpty = true;
      if (list != "optional")
        reading.swallows.insert(",");
      return reading;
    }
  }
  StringRef name = type.substr(type.rfind(':') + 1);
  if (name == "StringRef" || name == "string")
    return {{kString}};
  if (name == "Type" || (name.ends_with("Type") && type.contains("mlir::" + name.str())))
    return readAsType();
  if (name == "StringAttr") // Unlike an op's, it may go on with a `: type`.
    return {readAsAttribute("").first, false, {":"}};
  if (name == "Attribute" || (name.ends_with("Attr") && type.contains("mlir::" + name.str())))
    return {readAsAttribute("").first, false, readAsAttribute(name).swallows};
  if (name.ends_with("_t") || is_contained({"bool", "int", "unsigned", "long", "float", "double"}, name))
    return readAsAttribute("IntegerAttr");
  return {{kAnyToken}};
}

class ParamFormatTranslator {
public:
  ParamFormatTranslator(const Record &record, const std::vector<ClassParameter> &parameters)
      : record(record), parameters(parameters) {}
  TranslatedFormat translate();

private:
  const ClassParameter &getParameter(const FormatElement &variable) const;
  std::vector<const ClassParameter *> getParameters(const FormatElement &element) const;
  void visit(Format &format, bool isInGroup);
  void visitGroup(FormatElement &group);
  void visitCustom(const FormatElement &directive);
  void checkPositions(const FormatElement &params) const;
  Reading describe(const FormatElement &element, const std::string &sure) const;

  const Record &record;
  const std::vector<ClassParameter> &parameters;
  std::set<std::string> spelled;
  std::string parseCases, printCases;
  unsigned numHooks = 0;
};

const ClassParameter &ParamFormatTranslator::getParameter(const FormatElement &variable) const {
  if (variable.kind != FormatElement::Variable)
    fail(variable.loc, "expected a $name here");
  for (const ClassParameter &parameter : parameters)
    if (parameter.name == variable.text)
      return parameter;
  fail(variable.loc, "{} has no parameter ${}", record.getString("cppClassName"), variable.text);
}

/// Those that the element spells, with all that is in it.
std::vector<const ClassParameter *> ParamFormatTranslator::getParameters(const FormatElement &element) const {
  std::vector<const ClassParameter *> found;
  if (element.kind == FormatElement::Variable)
    found.push_back(&getParameter(element));
  for (const ClassParameter &parameter : parameters)
    if (element.is("params") && !parameter.isSelfType)
      found.push_back(&parameter);
  if (!element.is("ref"))
    for (const FormatElement &child : element.children)
      append_range(found, getParameters(child));
  return found;
}

void ParamFormatTranslator::visitCustom(const FormatElement &directive) {
  std::string before, after;
  std::vector<std::string> parseArguments = {"parser"}, printArguments = {"printer"};
  for (const FormatElement &argument : directive.children) {
    if (argument.is("ref"))
      argument.requireArguments(1);
    const ClassParameter &parameter = getParameter(argument.is("ref") ? argument.children[0] : argument);
    printArguments.push_back("get" + toCamelCase(parameter.name) + "()");
    if (argument.is("ref") && !spelled.contains(parameter.name))
      fail(argument.loc, "ref() takes what the format has spelled before");
    if (argument.is("ref")) {
      parseArguments.push_back("*the_" + parameter.name);
      continue;
    }
    parseArguments.push_back("read_" + parameter.name);
    before += fmt::format("  {} read_{} = {{}};\n", parameter.storageType, parameter.name);
    after += fmt::format("  the_{0} = minir::detail::keepParameter<{1}>(read_{0}, scratch);\n",
                         parameter.name, parameter.type);
  }
  parseCases += fmt::format("if (directive == {}) {{\n{}  if (minir::failed(parse{}({})))\n"
                            "    return minir::failure();\n{}}}\n",
                            numHooks, before, directive.function, fmt::join(parseArguments, ", "), after);
  printCases += fmt::format("if (directive == {})\n  print{}({});\n", numHooks++, directive.function,
                            fmt::join(printArguments, ", "));
}

/// A parameter is printed at its default if a later one differs from its own.
void ParamFormatTranslator::checkPositions(const FormatElement &params) const {
  std::vector<const ClassParameter *> all = getParameters(params);
  for (const ClassParameter *parameter : all) {
    if (parameter == all.back())
      break;
    if (parameter->isNullByDefault)
      fail(params.loc, "${} may be null, so it cannot have a parameter after it; use struct(params)",
           parameter->name);
    if (describe({FormatElement::Variable, params.loc, parameter->name}, "").swallows.contains(","))
      fail(params.loc, "the commas in ${} could not be told from the one after it; use struct(params)",
           parameter->name);
  }
}

/// A group is printed if any parameter in it differs from its default.
void ParamFormatTranslator::visitGroup(FormatElement &group) {
  const FormatElement &first = *find_if_not(group.children, std::mem_fn(&FormatElement::isBlank));
  if (first.kind == FormatElement::Group || first.is("custom"))
    fail(first.loc, "minir cannot start an optional group with this; put a literal before it");
  size_t count = getParameters(group).size();
  for (const FormatElement &element : group.children) {
    if (element.kind == FormatElement::Group || element.is("struct") || element.is("custom"))
      continue;
    for (const ClassParameter *parameter : getParameters(element))
      if (count > 1 && parameter->isNullByDefault)
        fail(element.loc,
             "${} may be null while another parameter of its group is not; give it a group of its own",
             parameter->name);
  }
  for (const FormatElement &element : group.otherwise)
    if (element.kind != FormatElement::Literal)
      fail(element.loc, "this would be lost whenever the first part of the group is printed");
  visit(group.children, /*isInGroup=*/true);
}

void ParamFormatTranslator::visit(Format &format, bool isInGroup) {
  auto isMember = [](const FormatElement &child) {
    return child.kind == FormatElement::Variable || child.is("params") || child.is("qualified");
  };
  for (FormatElement &element : format) {
    if (element.kind == FormatElement::Group) {
      visitGroup(element);
      continue;
    }
    if (element.is("custom")) {
      visitCustom(element);
    } else if (element.is("qualified")) {
      element.requireArguments(1);
      getParameter(element.children[0]);
    } else if (element.is("params")) {
      checkPositions(element);
    } else if (element.is("struct")) {
      if (element.children.empty() || !all_of(element.children, isMember))
        fail(element.loc, "struct() lists parameters");
    } else if (element.kind == FormatElement::Directive) {
      fail(element.loc, "there is no directive '{}' for types and attributes", element.text);
    }
    std::vector<const ClassParameter *> own = getParameters(element);
    for (const ClassParameter *parameter : own)
      if (!spelled.insert(parameter->name).second)
        fail(element.loc, "the format has ${} twice", parameter->name);
    // An optional parameter outside any group is a group of its own.
    if (!isInGroup && (element.kind == FormatElement::Variable || element.is("qualified")) &&
        own[0]->isOptional)
      element = makeGroupOf(element);
  }
}

Reading ParamFormatTranslator::describe(const FormatElement &element, const std::string &sure) const {
  if (element.is("custom"))
    return {{"the text of " + element.function}};
  std::vector<const ClassParameter *> all = getParameters(element);
  if (all.empty())
    return {{}, /*mayBeEmpty=*/true};
  auto read = [](const ClassParameter *parameter) {
    const Record *source = parameter->record;
    if (source && source->isA("EnumParameter"))
      return readAsEnum(source->getRecord("enum"));
    bool hasParser = source && source->isA("AttrOrTypeParameter") && source->isSet("parser");
    Reading reading = hasParser ? Reading{{kAnyToken}} : readAsCpp(parameter->type);
    if (parameter->enumInfo && !hasParser)
      reading.first.merge(readAsEnum(*parameter->enumInfo).first);
    return reading;
  };
  bool isSure = !sure.empty() && (element.isAnchor || all[0]->name == sure);
  bool allOptional = all_of(all, [](const ClassParameter *parameter) { return parameter->isOptional; });

  Reading reading = read(all.back());
  if (element.is("struct")) {
    reading = {{}, allOptional, {","}};
    for (const ClassParameter *parameter : all) {
      reading.first.insert(parameter->name);
      reading.swallows.merge(read(parameter).swallows);
    }
  } else if (element.is("params")) {
    reading.first = read(all[0]).first;
    reading.mayBeEmpty = allOptional || (all.size() == 1 && reading.mayBeEmpty);
    for (const ClassParameter *parameter : all)
      reading.swallows.merge(read(parameter).swallows);
    if (all.back()->isOptional)
      reading.swallows.insert(",");
  }
  // An anchor is not at its default, but it may be empty if that is not.
  reading.mayBeEmpty &= !isSure || (!element.is("struct") && !all[0]->isEmptyByDefault);
  return reading;
}

TranslatedFormat ParamFormatTranslator::translate() {
  Format format = parseFormat(record);
  visit(format, /*isInGroup=*/false);
  checkUnambiguous(format, [this](const FormatElement &element, const std::string &sure) {
    return describe(element, sure);
  });
  TranslatedFormat syntax = {printFormat(format), {}};
  Parameters slots = {
      {"unsigned", "directive"}, {"minir::AsmParser &", "parser"}, {"minir::Arena &", "scratch"}};
  for (const ClassParameter &parameter : parameters) {
    slots.push_back({"std::optional<" + parameter.type + "> &", "the_" + parameter.name});
    if (!spelled.contains(parameter.name) && parameter.isSelfType)
      syntax.text = "self-type($" + parameter.name + ") " + syntax.text;
    else if (!spelled.contains(parameter.name))
      fail(record.getLoc("assemblyFormat"), "the format lacks ${}", parameter.name);
  }
  if (numHooks > 0)
    syntax.hooks = {{"minir::ParseResult", "parseCustom", slots,
                     "\n" + parseCases + "return minir::success();",
                     /*isStatic=*/true},
                    {.returnType = "void",
                     .name = "printCustom",
                     .parameters = {{"unsigned", "directive"}, {"minir::AsmPrinter &", "printer"}},
                     .body = "\n" + printCases,
                     .isConst = true}};
  return syntax;
}

} // namespace

TranslatedFormat translateParamFormat(const Record &record, const std::vector<ClassParameter> &parameters) {
  return ParamFormatTranslator(record, parameters).translate();
}

} // namespace minir::tblgen
