// A benchmark whose kernels are recipes: searched, checked on the GPU, and handed over by `advise --emit`.
#pragma once

#include <algorithm>
#include <optional>
#include <sstream>
#include <texbench/work.hpp>

#include "common/words.hpp"
#include "recipe/execution.hpp"

namespace texbench {
// The plugin's folder `kernels`.
std::span<const texbench_source> kernel_sources();
}  // namespace texbench

namespace recipe = texbench::recipe;
using recipe::Blend;
using recipe::Buffer;
using recipe::Declarations;
using recipe::Form;
using recipe::literal;
using recipe::Recipe;
using recipe::Template;
using texbench::divide_up;
using texbench::Host;
using texbench::round_up;
using texbench::Scalar;

// Skips parameters that contradict each other.
inline void need(bool condition, const std::string& rule) {
  if (!condition) throw Skip(Cause::meaningless, rule);
}

inline Template kernel_template() { return Template(texbench::kernel_sources()); }

inline int threads_of(Dim3 block) { return static_cast<int>(block.x * block.y * block.z); }

// Nothing for `auto`.
inline std::optional<Dim3> given_block(const Host& host) {
  std::istringstream sides(host.param("block"));
  if (sides.str() == "auto") return std::nullopt;
  Dim3 block;
  char times = 0;
  sides >> block.x >> times >> block.y >> times >> block.z;
  if (threads_of(block) > 1024 || block.z > 64) {
    throw Skip(Cause::hardware, "a block of " + sides.str() + " is over the limit of 1024 threads, and 64 along z");
  }
  return block;
}

inline std::string sides_text(std::int64_t x, std::int64_t y, std::int64_t z = 1) {
  return to_string(Extent{x, y, z}, z > 1 ? 3 : 2);
}

// The clocks that one SM takes for a lookup of the form at least. Loads deliver 128 bytes a clock, from memory or from
// a shared tile. The texture unit makes four reads, but half that in a volume or of 16 bytes, and twice that by index.
inline double clocks_a_lookup(const Form& form) {
  const int bytes = form.stored().texel_bytes();
  double reads = 1;
  for (int axis = 0; axis < filtered_axes(form.space); ++axis) {
    const int taps = form.sampling.taps(std::min(axis, 1));
    const bool by_twos = (form.by_unit && axis < filtered_axes(space_of(form.path))) || form.path == Path::tex2d_gather;
    reads *= form.by_unit && form.sampling.blend == Blend::cubic ? 3 : by_twos ? divide_up(taps, 2) : taps;
  }
  if (is_plain(form.path)) return reads * std::max(bytes, 4) / 128;
  if (form.path == Path::tex2d_gather) return reads * form.format.channels / 4;
  const bool is_slow = bytes == 16 || (form.path == Path::tex3d && form.by_unit && form.sampling.blend != Blend::point);
  return reads / (form.path == Path::tex1dfetch || !form.is_texture() ? 8 : 4) * (is_slow ? 2 : 1);
}

// For kernels that write by `store`. The likelier half is tried again with streaming stores, which gain up to a third
// where L2 holds the input but not the output beside it.
inline std::vector<Recipe> with_stores(std::vector<Recipe> all) {
  const std::string plain = Template().expand("store.cuh") + '\n';
  const std::string streaming = Template().set("STREAMS").expand("store.cuh") + '\n';
  for (Recipe& one : all) one.store = plain;
  for (std::size_t i = 0, half = all.size() / 2; i < half; ++i) {
    all.push_back(all[i]);
    all.back().store = streaming;
    all.back().variant += ", streaming stores";
  }
  return all;
}

class RecipeWork : public texbench::Work {
 public:
  RecipeWork() = default;
  RecipeWork(const RecipeWork&) = delete;
  RecipeWork& operator=(const RecipeWork&) = delete;
  virtual ~RecipeWork() = default;

  void choose_kernels(const Host& host) { execution_.emplace(host, recipes(host)); }

  texbench::WorkPlan prepare(const Host& host) {
    texbench::WorkPlan plan = describe(host);
    const Form& form = execution_->chosen().forms.front().form;
    host.resolve("how", how());
    host.resolve("stored_format", to_string(form.stored()));
    host.resolve("stored_extent", to_string(form.stored_extent(), form.atlas_columns > 0 ? 2 : form.axes()));
    if (const std::string phrases = recipe::joined(assumptions(), "; "); !phrases.empty())
      host.resolve("assumes", phrases);
    for (const Recipe& variant : execution_->variants()) plan.blocks.push_back(variant.pass.front().block);
    execution_->prepare(host);
    return plan;
  }

  void choose_variant(const Host& host, int variant) {
    execution_->choose(host, variant);
    host.resolve("variant", execution_->chosen().variant);
  }
  void run(const Host& host, Dim3 /*block*/, unsigned passes) const { execution_->run(host, passes); }
  void check_variant(const Host& host) const { execution_->check_briefly(host); }
  void verify(const Host& host) const { execution_->verify(host); }

  void emit_files(const Host& host, std::string_view variant) {
    const std::vector<Recipe> all = recipes(host);
    const auto found = variant.empty() ? all.begin() : std::ranges::find(all, variant, &Recipe::variant);
    if (found == all.end()) throw std::runtime_error("the kernel has no variant " + std::string(variant));
    std::string heading = "// Times and checks " + how() + ".\n// The variant: " + found->variant + ".\n";
    for (const std::string& phrase : assumptions()) heading += phrase.empty() ? "" : "// It assumes " + phrase + ".\n";
    const bool is_cold = host.param("cache") == std::string_view("cold");
    for (const auto& [name, content] : emitted_files(*found, heading, is_cold)) host.give_file(name, content);
    std::vector<Form> forms;
    for (const recipe::Stored& stored : found->forms) forms.push_back(stored.form);
    host.give_file(TEXBENCH_CODE_FILE, setup_code("// Set-up for " + how() + ".\n" + source_note(), forms));
  }

 protected:
  // The likeliest best first. Skips what the parameters rule out. It comes before the members below.
  virtual std::vector<Recipe> recipes(const Host& host) = 0;
  // Resolves what is particular to the job, and gives its lookups and its floor.
  [[nodiscard]] virtual texbench::WorkPlan describe(const Host& host) const = 0;
  [[nodiscard]] virtual std::string how() const = 0;
  // Phrases that finish "it assumes".
  [[nodiscard]] virtual std::vector<std::string> assumptions() const { return {}; }
  // A comment on what `create` takes, where that isn't plain.
  [[nodiscard]] virtual std::string source_note() const { return ""; }

  void declare_timing(texbench::Params& params) {
    params.add_cache();
    params.add_block();
    params.add_search(search_seconds_);
    params.label_metric("floor_ns", "floor", "", "The larger of the DRAM's time and the reading unit's.");
  }

  // Keeps `usual` of them for a search of the usual length, and more or fewer in step with another.
  template <class Variant>
  [[nodiscard]] std::vector<Variant> shortlist(std::vector<Variant> all, int usual) const {
    const double count = std::round(usual * search_seconds_ / texbench::default_search_seconds);
    all.resize(std::min(all.size(), static_cast<std::size_t>(std::max(count, 1.0))));
    return all;
  }

 private:
  float search_seconds_ = texbench::default_search_seconds;
  std::optional<recipe::Execution> execution_;
};
