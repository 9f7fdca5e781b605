// Guesses at the pass that an unknown name was meant for.
#include "Pass/PassNameHints.h"

#include "Support/NearestName.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Support/STLExtras.h"

#include <atomic>

namespace minir::detail {

static std::atomic<LackingPassDescriber> describeLacking = nullptr;

void setLackingPassDescriber(LackingPassDescriber describer) { describeLacking = describer; }

std::string describeUnknownPass(StringRef name, const std::string &fallback) {
  if (LackingPassDescriber describe = describeLacking)
    if (std::string message = describe(name); !message.empty())
      return message;
  auto registered = map_to_vector(PassRegistryEntry::getAll(),
                                  [](const PassRegistryEntry *pass) { return pass->getPassArgument(); });
  StringRef guess = findNearestName(name, registered);
  return guess.empty() ? fallback : fallback + "; did you mean '" + guess.str() + "'?";
}

} // namespace minir::detail
