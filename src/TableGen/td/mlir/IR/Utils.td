// The operators of ODS's dags, and the arguments of builders and methods.

def ins;
def outs;
def region;
def successor;

// A C++ parameter with a default: `CArg<"int", "0">:$count`.
class CArg<string cppType, string cppDefault = ""> {
  string type = cppType;
  string defaultValue = cppDefault;
}

// A hint that a record is on its way out. It changes nothing here.
class Deprecated<string reason> { string odsDeprecated = reason; }

class StrJoin<list<string> parts, string separator = ", "> { string result = !interleave(parts, separator); }
class snakeCaseToCamelCase<string text> {
  string ret = !foldl("", !range(!size(text)), done, i, done # !cond(
      !eq(!substr(text, i, 1), "_") : "",
      !eq(!substr("_" # text, i, 1), "_") : !toupper(!substr(text, i, 1)),
      true : !substr(text, i, 1)));
}
