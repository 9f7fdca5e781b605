// cl::opt and cl::list.
#include "minir/Tools/CommandLine.h"
#include "Catch.h"

using namespace minir;

/// The errors, if any.
static std::string parseFlags(std::vector<const char *> arguments) {
  arguments.insert(arguments.begin(), "program");
  std::string errors;
  raw_string_ostream os(errors);
  bool isValid = cl::ParseCommandLineOptions(int(arguments.size()), arguments.data(), "", &os);
  CHECK(isValid == errors.empty());
  return errors;
}

TEST_CASE("a program's flags fill its variables", "[cl]") {
  enum class Emit { None, Tree };
  cl::opt<std::string> input(cl::Positional, cl::init("-"));
  cl::opt<bool> verbose("verbose"), quiet("quiet", cl::init(true));
  cl::opt<unsigned> level("level", cl::init(1));
  cl::opt<Emit> emit("emit", cl::values(clEnumValN(Emit::Tree, "tree", "")));
  cl::list<int> sizes("sizes", cl::CommaSeparated);

  CHECK(parseFlags(
            {"-verbose", "--quiet=false", "--level", "3", "-emit=tree", "-sizes=1,2", "-sizes=3", "--", "-a"})
            .empty());
  CHECK(input.getValue() == "-a");
  CHECK((verbose && !quiet && level == 3 && emit == Emit::Tree));
  CHECK((sizes == std::vector{1, 2, 3}));
}

TEST_CASE("a list of positional arguments leaves the last to a required one after it", "[cl]") {
  cl::list<std::string> inputs(cl::Positional, cl::OneOrMore);
  cl::opt<std::string> output(cl::Positional, cl::Required);
  CHECK(parseFlags({"a", "b", "out"}).empty());
  CHECK((inputs.size() == 2 && output.getValue() == "out"));
}

TEST_CASE("a wrong flag is explained", "[cl]") {
  cl::opt<unsigned> level("level", cl::Required);
  CHECK(contains(parseFlags({}), "--level must be given"));
  CHECK(contains(parseFlags({"--levle=1"}), "did you mean '--level'?"));
  CHECK(contains(parseFlags({"--level=-1"}), "'-1' is no value for --level"));
  CHECK(contains(parseFlags({"--level"}), "needs a value"));
  CHECK(contains(parseFlags({"file"}), "one argument too many"));
}
