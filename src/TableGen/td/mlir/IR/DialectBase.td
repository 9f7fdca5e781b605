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

  // Declared attributes are always slots in the op.
  bit usePropertiesForAttributes = 1;
}
