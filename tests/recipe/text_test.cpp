#include "recipe/text.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>

namespace texbench::recipe {
namespace {

TEST(Template, LeavesOnlyWhatTheSwitchesAskFor) {
  Template source;
  source.provide("file", "#if A && !B\na\n#if B\nno\n#endif\n#elif B || C\nb\n#else\nc\n#endif\n");
  EXPECT_EQ(source.expand("file"), "c\n");
  EXPECT_EQ(source.set("A").expand("file"), "a\n");
  EXPECT_EQ(source.set("B").expand("file"), "b\n");
}

TEST(Template, LeavesTheArchitectureToTheCompiler) {
  const std::string text = "#if __CUDA_ARCH__ >= 800\na\n#else\nb\n#endif\n";
  EXPECT_EQ(Template().provide("file", text).expand("file"), text);
}

TEST(Template, IncludesAFileOnceAndReplacesWholeWords) {
  Template source;
  source.provide("inner", "f(TOP, TOP_MOST);\n").provide("outer", "#include \"inner\"\n#include \"inner\"\n");
  EXPECT_EQ(source.define("TOP", "255").expand("outer"), "f(255, TOP_MOST);\n");
  EXPECT_THROW(static_cast<void>(source.expand("absent")), std::exception);
}

TEST(Literal, KeepsEveryBit) {
  for (const float number : {0.1F, 1.0F, -16777216.0F, 1e-30F, std::nextafter(1.0F, 2.0F)}) {
    EXPECT_EQ(std::stof(literal(number)), number);
    EXPECT_NE(literal(number).find_first_of(".e"), std::string::npos) << literal(number);
  }
}

}  // namespace
}  // namespace texbench::recipe
