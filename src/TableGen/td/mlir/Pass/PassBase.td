// Passes. Each becomes a base class with the pass's name, options and statistics.

class Option<string member, string flag, string cppType, string default, string text, string modifiers = ""> {
  string cppName = member;
  string argument = flag;
  string type = cppType;
  string defaultValue = default;
  string description = text;
  string additionalOptFlags = modifiers;
}
class ListOption<string member, string flag, string cppType, string text, string modifiers = "">
    : Option<member, flag, cppType, "", text, modifiers>;

class Statistic<string member, string label, string text> {
  string cppName = member;
  string name = label;
  string description = text;
}

class PassBase<string flag, string cppBase> {
  string argument = flag;
  string baseClass = cppBase;
  string summary = "";
  string description = "";
  // A call that makes the pass. Without one, `createName()` is generated.
  string constructor = "";
  list<string> dependentDialects = [];
  list<Option> options = [];
  list<Statistic> statistics = [];
}
class Pass<string flag, string op = ""> : PassBase<flag, "minir::OperationPass<" # op # ">">;
class InterfacePass<string flag, string interface> : PassBase<flag, "minir::InterfacePass<" # interface # ">">;
