/* A plugin as someone built it against version 1 of the C interface, with a job of each kind. It runs on the CPU.
 * Neither it nor the headers in v1/ may change: every later runner must go on loading and running it. */
#include <stdlib.h>

#include "texbench/job.h"

#define WIDTH 64
#define HEIGHT 4

typedef struct State {
  const texbench_host* host;
  const texbench_image* image;
  texbench_reads reads;
  texbench_work work;
  texbench_job job;
  uint32_t passes;
} State;

static uint32_t locate(void* self, const uint32_t site[3], uint32_t step, texbench_coordinate* at) {
  const texbench_coordinate centre = {(float)site[0] + 0.5F, (float)site[1] + 0.5F, 0, 0, 0};
  (void)self;
  (void)step;
  *at = centre;
  return 1;
}

static void run_thread(State* state, const texbench_launch* launch, const uint32_t site[3], uint32_t number) {
  const uint32_t slot = number >> launch->store_shift;
  const int reads = site[0] < WIDTH && site[1] < HEIGHT;
  uint32_t sum = 0;
  for (uint32_t round = 0; reads && round < launch->rounds; ++round) {
    texbench_coordinate at;
    uint32_t value[4] = {0};
    locate(state, site, 0, &at);
    if (launch->kernel == TEXBENCH_KERNEL_READ) state->host->sample(state->host, state->image, &at, value);
    sum += value[0] * launch->weights[0];
    if (launch->kernel != TEXBENCH_KERNEL_CENSUS) continue;
    launch->cells[((site[1] >> launch->cell_shift[1]) * launch->cell_counts[0]) + (site[0] >> launch->cell_shift[0])] =
        1;
    ++launch->counters[0];
  }
  if (launch->kernel == TEXBENCH_KERNEL_CENSUS) return;
  if (((number ^ (slot * launch->store_salt)) & ((1U << launch->store_shift) - 1)) == 0) {
    launch->sums[(size_t)4 * (slot + 1)] = sum;
  }
  if (number == launch->last_thread) launch->sums[0] = sum;
}

static texbench_status run_launch(void* self, const texbench_launch* launch) {
  const uint32_t* grid = launch->grid;
  const uint32_t* block = launch->block;
  const uint32_t in_block = block[0] * block[1] * block[2];
  for (uint32_t number = 0; number < grid[0] * grid[1] * grid[2] * in_block; ++number) {
    const uint32_t b = number / in_block;
    const uint32_t t = number % in_block;
    const uint32_t site[3] = {(((b % grid[0]) + launch->first_block[0]) * block[0]) + (t % block[0]),
                              (((b / grid[0] % grid[1]) + launch->first_block[1]) * block[1]) + (t / block[0]), 0};
    run_thread(self, launch, site, number);
  }
  return TEXBENCH_OK;
}

static texbench_status run_passes(void* self, const uint32_t block[3], uint32_t passes) {
  State* state = self;
  const texbench_coordinate at = {0.5F, 0.5F, 0, 0, 0};
  uint32_t value[4];
  (void)block;
  for (uint32_t pass = 0; pass < passes; ++pass) state->host->sample(state->host, state->image, &at, value);
  state->passes += passes;
  return TEXBENCH_OK;
}

static texbench_status verify(void* self) {
  const State* state = self;
  const double answer = strtod(state->host->param(state->host, "answer"), NULL);
  state->host->metric(state->host, "answer", &answer, 1);
  state->host->warn(state->host, "frozen");
  return state->passes > 0 ? TEXBENCH_OK : TEXBENCH_FAIL;
}

static texbench_status prepare(const texbench_host* host, const texbench_job** job) {
  /* An image on tex2d, of f32. */
  const texbench_image_request request = {
      .size = sizeof request, .space = 2, .path = 5, .scalar = 5, .channels = 1, .extent = {WIDTH, HEIGHT, 1}};
  const texbench_image* image = NULL;
  if (host->is_gpu) {
    host->explain(host, "this plugin has no kernels");
    return TEXBENCH_SKIP;
  }
  const texbench_status status = host->create_image(host, &request, &image);
  if (status != TEXBENCH_OK) return status;
  State* state = malloc(sizeof *state);
  if (state == NULL) return TEXBENCH_FAIL;
  *state = (State){
      .host = host,
      .image = image,
      .reads = {sizeof state->reads, image, 0, {WIDTH, HEIGHT, 1}, 1, 1, 1, 1, 0, locate, run_launch},
      .work = {.size = sizeof state->work,
               .lookups_per_pass = 1,
               .bytes_per_lookup = 4,
               .run = run_passes,
               .verify = verify},
      .job = {.size = sizeof state->job, .self = state, .destroy = free},
  };
  if (host->param(host, "answer") == NULL) {
    state->job.reads = &state->reads;
  } else {
    state->job.work = &state->work;
  }
  host->resolve(host, "extent", "64x4");
  *job = &state->job;
  return TEXBENCH_OK;
}

static const texbench_param answer = {sizeof answer, TEXBENCH_PARAM_REAL, "answer", "", "1", "", "", 0, 100, 0, 0, 0};
static const texbench_param* const params[] = {&answer};
static const texbench_benchmark reads = {sizeof reads, 1, "reads", "Reads each texel once", NULL, 0, prepare};
static const texbench_benchmark work = {sizeof work, 1, "work", "Reports its parameter", params, 1, prepare};
static const texbench_benchmark* const benchmarks[] = {&reads, &work};

const texbench_plugin* texbench_plugin_entry(void) {
  static const texbench_plugin plugin = {
      sizeof plugin, TEXBENCH_INTERFACE_VERSION, TEXBENCH_SDK_VERSION, "frozen", "1.0", "Never changes", benchmarks, 2,
      NULL};
  return &plugin;
}
