// A small benchmark of each level, in the form that nvcc compiles. It is built in several ways, each with its own name.
#include <texbench/pattern.cuh>
#include <texbench/work.cuh>

struct Rows : texbench::Pattern {
  static constexpr auto name = "pattern";
  static constexpr auto description = "Reads along the rows";
  static constexpr texbench::Set<texbench::Path> paths{texbench::Path::ldg, texbench::Path::tex2d};
  static constexpr texbench::Set<texbench::Format> formats{texbench::format("f32")};
  static constexpr texbench::Set<texbench::Filter> filters{texbench::Filter::point, texbench::Filter::linear};
  static constexpr int sites_per_thread = 1;
  int mine;

  // A later SDK has a parameter of this name too.
  void declare(texbench::Params& params) { params.add("shared_carveout", mine, 7, "The plugin's own"); }

  TEXBENCH_HD texbench::Coordinate operator()(texbench::Site site) const { return {site.u + 0.25F, site.v}; }
};

__global__ void set_flag(int* flag) { *flag = 1; }

// Never asks is_jit, so it is the launch that is refused.
struct Flag : texbench::Work {
  static constexpr auto name = "work";
  static constexpr auto description = "Sets a flag";
  int* flag;

  texbench::WorkPlan prepare(const texbench::Host& host) {
    flag = host.create_buffer<int>(1);
    // Such a plugin's stream can be captured.
    cudaGraph_t graph = nullptr;
    texbench::check(cudaStreamBeginCapture(texbench::stream_of(host), cudaStreamCaptureModeGlobal), "capturing");
    texbench::check(cudaStreamEndCapture(texbench::stream_of(host), &graph), "capturing");
    texbench::check(cudaGraphDestroy(graph), "capturing");
    return {};
  }
  void run(const texbench::Host& host, dim3 /*block*/, unsigned passes) const {
    for (unsigned pass = 0; pass < passes; ++pass) texbench::launch(host, set_flag, 1, 1, flag);
  }
  void verify(const texbench::Host& host) const {
    int value = 0;
    texbench::download(host, std::span(&value, 1), flag);
    if (value != 1) throw std::runtime_error("the flag is not set");
  }
};

TEXBENCH_PLUGIN(PLUGIN_NAME, "1.0", "Compiled by nvcc", Rows, Flag)
