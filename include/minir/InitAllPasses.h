// Makes every pass that minir ships known by its name, for command lines and textual pipelines.
#pragma once

namespace minir {

void registerAllPasses();

} // namespace minir
