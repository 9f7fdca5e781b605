include "mlir/IR/Utils.td"

class Dialect {
  string name = ?;
  string summary = ?;
  string description = ?;
  string cppNamespace = name;
  // C++ classes of dialects that are loaded with this one.
  list<string> dependentDialects = [];
  code extraClassDeclaration = "";

  // Each of these declares members that you define.
  bit hasConstantMaterializer = 0;
  bit hasCanonicalizer = 0;
  bit hasNonDefaultDestructor = 0;
  // These declare parseType and printType, or parseAttribute and printAttribute, which -gen-typedef-defs and
  // -gen-attrdef-defs define.
  bit useDefaultTypePrinterParser = 0;
  bit useDefaultAttributePrinterParser = 0;

  // Whether the generic form has an op's declared attributes apart, in `<{...}>`.
  bit usePropertiesForAttributes = 1;

  // minir takes these only as they are here.
  dag discardableAttrs = (ins);
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit hasOperationInterfaceFallback = 0;
  bit isExtensible = 0;
}
