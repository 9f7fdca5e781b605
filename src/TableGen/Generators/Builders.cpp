// The `build` functions of an op.
//
// `create` would do without the default ones, since it falls back on the op's fields (minir/IR/detail/
// OpBuilding.h). They are written out because builders call one another, and so that arguments convert.
#include "TableGen/Generators/OpModel.h"

namespace minir::tblgen {
namespace {

const Parameters kBuilderAndState = {{"minir::OpBuilder &", "odsBuilder"},
                                     {"minir::OperationState &", "odsState"}};

/// How a builder comes by the result types.
enum class ResultStyle { OneByOne, AsRange, Inferred, FromAttribute };

/// Whether a builder can take the attribute as a plain C++ value.
bool canUnwrap(const Field &field) {
  const Record &attr = *field.constraint;
  return field.group == Field::Attr && attr.isSet("constBuilderCall") && !attr.isA("OptionalAttr") &&
         attr.getString("returnType") != attr.getString("storageType");
}

/// For an attribute that is taken as a plain value. Empty if there is none that C++ could spell here.
std::string getDefaultArgument(const Field &field) {
  std::string value = field.constraint->getString("defaultValue"),
              type = field.constraint->getString("returnType");
  if (!field.hasDefault())
    return field.isOptional ? "{}" : "";
  // No number converts to an APInt or an APFloat by itself.
  return StringRef(value).contains('$') || type.ends_with("APInt") || type.ends_with("APFloat") ? "" : value;
}

Method makeBuilder(const Parameters &parameters, const std::string &body) {
  Method builder = {"void", "build", kBuilderAndState, body, /*isStatic=*/true};
  append_range(builder.parameters, parameters);
  return builder;
}

/// The builder with a parameter for each field. `unwraps` takes attributes as plain values where it can.
Method makeFieldBuilder(const OpModel &op, ResultStyle style, bool unwraps, bool givesDefaults) {
  Parameters parameters;
  std::vector<std::string> arguments = {"odsBuilder", "odsState"};
  std::string regions;
  auto pass = [&](Parameter parameter) {
    parameter.name = avoidKeyword(parameter.name);
    parameters.push_back(parameter);
    arguments.push_back(parameter.name);
  };

  if (style == ResultStyle::AsRange)
    pass({"minir::TypeRange", "resultTypes"});
  for (const Field *result : op.getFields(Field::Result)) {
    if (style != ResultStyle::OneByOne)
      break;
    pass({result->isVariadic ? "minir::TypeRange" : "minir::Type", result->name});
    if (result->isOptional)
      arguments.back() = fmt::format("{0} ? minir::TypeRange({0}) : minir::TypeRange()", arguments.back());
  }

  for (const Field *field : op.getArguments()) {
    const Record &constraint = *field->constraint;
    if (field->group == Field::Operand) {
      pass({field->isVariadic ? "minir::ValueRange" : "minir::Value", field->name});
    } else if (unwraps && canUnwrap(*field)) {
      pass({constraint.getString("returnType"), field->name, getDefaultArgument(*field)});
      arguments.back() = substitute(
          constraint.getString("constBuilderCall"),
          {{"0", arguments.back()}, {"_builder", "odsBuilder"}, {"_ctxt", "odsBuilder.getContext()"}},
          field->loc);
    } else {
      pass({constraint.getString("storageType"), field->name,
            field->isOptional || field->hasDefault() ? "{}" : ""});
    }
  }
  for (const Field *successor : op.getFields(Field::Successor))
    pass({successor->isVariadic ? "minir::BlockRange" : "minir::Block *", successor->name});
  for (const Field *region : op.getFields(Field::Region)) {
    if (!region->isVariadic)
      continue;
    parameters.push_back({"unsigned", region->name + "Count"});
    regions = fmt::format("\nfor (unsigned i = 0; i < {}Count; ++i)\n  odsState.addRegion();", region->name);
  }

  if (style == ResultStyle::FromAttribute) {
    const Field &first = *op.getFields(Field::Attr)[0];
    bool holdsType = first.constraint->getString("storageType") == "minir::TypeAttr";
    std::string name = avoidKeyword(first.name);
    arguments.push_back(holdsType ? name + ".getValue()"
                                  : "minir::cast<minir::TypedAttr>(" + name + ").getType()");
  }
  for (Parameter &parameter : reverse(parameters)) {
    givesDefaults &= !parameter.defaultValue.empty();
    if (!givesDefaults)
      parameter.defaultValue = "";
  }
  return makeBuilder(parameters, fmt::format("\nbuildFields({});{}", fmt::join(arguments, ", "), regions));
}

std::vector<Method> getDefaultBuilders(const OpModel &op) {
  std::vector<const Field *> results = op.getFields(Field::Result);
  bool infers =
      !results.empty() && all_of(results, [&](const Field *result) { return op.knowsTypeOf(*result); });
  bool hasPlainValues = any_of(op.fields, canUnwrap);
  std::vector<Method> builders;
  for (ResultStyle style : {ResultStyle::OneByOne, ResultStyle::Inferred, ResultStyle::AsRange}) {
    if (style == ResultStyle::Inferred && !infers)
      continue;
    builders.push_back(makeFieldBuilder(op, style, /*unwraps=*/false, /*givesDefaults=*/!hasPlainValues));
    if (hasPlainValues && style != ResultStyle::AsRange)
      builders.push_back(makeFieldBuilder(op, style, /*unwraps=*/true, /*givesDefaults=*/true));
  }
  if (op.traits.has("FirstAttrDerivedResultType") && !op.getFields(Field::Attr).empty())
    builders.push_back(makeFieldBuilder(op, ResultStyle::FromAttribute, false, false));

  // These take everything in lists. They go first, since they may make one of the above needless.
  if (!op.getFields(Field::Successor).empty() ||
      any_of(op.fields, [](const Field &field) { return field.group == Field::Region && field.isVariadic; }))
    return builders;
  Parameters lists = {{"minir::TypeRange", "resultTypes"},
                      {"minir::ValueRange", "operands"},
                      {"minir::ArrayRef<minir::NamedAttribute>", "attributes", "{}"}};
  for (int withoutTypes = 0; withoutTypes <= int(infers); ++withoutTypes) {
    Parameters parameters(lists.begin() + withoutTypes, lists.end());
    builders.insert(builders.begin(), makeBuilder(parameters, "buildFields(odsBuilder, odsState, " +
                                                                  joinNames(parameters) + ");"));
  }
  return builders;
}

} // namespace

bool hasOnlyDefaultBuilders(const OpModel &op) {
  std::string extra =
      op.traits.getExtra("extraConcreteClassDeclaration") + op.record.getString("extraClassDeclaration");
  return op.record.getRecords("builders").empty() && !op.traits.has("FirstAttrDerivedResultType") &&
         !StringRef(extra).contains("build");
}

std::vector<Method> getBuilders(const OpModel &op) {
  std::vector<Method> builders;
  auto addIfNew = [&](const Method &builder) {
    bool isNew = none_of(builders, [&](const Method &other) {
      return subsumes(other.parameters, builder.parameters) || subsumes(builder.parameters, other.parameters);
    });
    if (isNew)
      builders.push_back(builder);
  };
  for (const Record *builder : op.record.getRecords("builders"))
    builders.push_back(makeBuilder(
        readParameters(builder->get("dagParams")),
        substitute(builder->getString("body"),
                   {{"_builder", "odsBuilder"}, {"_state", "odsState"}, {"_ctxt", "odsBuilder.getContext()"}},
                   builder->loc)));
  if (!op.record.getInteger("skipDefaultBuilders"))
    for_each(getDefaultBuilders(op), addIfNew);
  else if (builders.empty())
    fail(op.record.getLoc("skipDefaultBuilders"), "an op without the default builders needs one of its own");
  return builders;
}

} // namespace minir::tblgen
