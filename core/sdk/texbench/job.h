/* The binary interface between the runner and a plugin: how a case is set up and run. C99.
 *
 * The runner allocates, calibrates, times and verifies; a plugin only launches kernels. Enumerations are the numbers
 * of words.hpp and format.hpp. The rules of plugin.h apply.
 */
#ifndef TEXBENCH_JOB_H
#define TEXBENCH_JOB_H

#include "texbench/plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a lookup delivers. */
#define TEXBENCH_DELIVER_VALUE 0
#define TEXBENCH_DELIVER_QUAD 1     /* the first channel of the four texels around the coordinate, in gather's order */
#define TEXBENCH_DELIVER_LEVEL 2    /* a value of a mipmap, at `texbench_coordinate.level` */
#define TEXBENCH_DELIVER_GRADIENT 3 /* likewise, where `level` is the distance between lookups in base texels */

#define TEXBENCH_IMAGE_NORMALIZED 1U /* coordinates run from 0 to 1 */
#define TEXBENCH_IMAGE_SEAMLESS 2U
#define TEXBENCH_IMAGE_SEPARATE 4U  /* layers on a path without them: one texture object each, not an atlas */
#define TEXBENCH_IMAGE_WRITABLE 8U  /* the job's own; a texture's array also gets a surface, to fill it by */
#define TEXBENCH_IMAGE_BLANK 16U    /* all zeros, instead of hashed texels */
#define TEXBENCH_IMAGE_IN_RANGE 32U /* kernels don't handle edges, so a coordinate out of range is an error */

/* Data of one to three dimensions and the way to read it. */
typedef struct texbench_image_request {
  uint32_t size;
  uint32_t space, path, scalar, channels, filter, address, layout, delivers, flags;
  int64_t extent[3];  /* layers or cubemap faces are the last axis that the space uses */
  const void* texels; /* NULL, or host memory with x fastest, read before `create_image` returns */
} texbench_image_request;

/* Only the handles of the requested path are set; on the CPU, none. Plain memory may be read one texel past the end of
 * each axis, where it is finite. */
typedef struct texbench_image {
  uint32_t size;
  uint32_t levels;
  uint64_t texture, surface;
  void* memory;
  int32_t row_stride, slice_stride; /* in texels: from one row or slice of tiles to the next (layout.hpp) */
  const uint16_t* curve;            /* the Hilbert position of each Morton position in a tile */
  const uint64_t* layer_textures;   /* on the device */
  uint32_t atlas_columns_log2;
} texbench_image;

typedef struct texbench_coordinate {
  float x, y, z;
  int32_t index; /* the index or the layer */
  float level;
} texbench_coordinate;

/* The numbers of a user's file. */
typedef struct texbench_table {
  uint32_t size;
  uint64_t rows, columns;
  const double* values; /* row after row; all finite */
  uint32_t layered;     /* the file's header calls the last column a layer */
  /* These two are for TEXBENCH_PARAM_COORDINATES. */
  int64_t extent[3] TEXBENCH_LATE;   /* of the data: the case's, or else what the numbers imply, or else zeros */
  uint32_t convention TEXBENCH_LATE; /* what the numbers mean (convention.hpp) */
  int64_t field[3] TEXBENCH_LATE;    /* the sides of the image or volume that the rows cover, x first, or zeros */
} texbench_table;

/* Why a case is skipped. */
#define TEXBENCH_CAUSE_MEMORY 0
#define TEXBENCH_CAUSE_UNSUPPORTED 1 /* the benchmark could, and doesn't; also if no cause is given */
#define TEXBENCH_CAUSE_HARDWARE 2
#define TEXBENCH_CAUSE_MEANINGLESS 3 /* its parameters contradict each other */

/* A kernel for NVRTC to compile, as C++20 with -default-device and --fmad=false. */
typedef struct texbench_kernel_request {
  uint32_t size;
  uint32_t source_count;
  const texbench_source* sources; /* all that may be included; they live, unchanged, as long as the library */
  const char* text;               /* usually a few #include lines */
  const char* name;               /* as C++ writes it, with any template arguments */
} texbench_kernel_request;

typedef struct texbench_kernel {
  uint32_t size;
  uint32_t jit; /* the driver had to compile it from PTX */
  uint32_t max_block_threads;
  void* function; /* a CUfunction */
} texbench_kernel;

typedef struct texbench_kernel_launch {
  uint32_t size;
  uint32_t grid[3], block[3];
  uint32_t shared_bytes;          /* dynamic */
  const void* const* arguments;   /* a pointer to each */
  const uint32_t* argument_bytes; /* checked against the kernel's parameters */
  uint32_t argument_count;
} texbench_kernel_launch;

/* The runner's services for one case. Strings are copied; what it returns or creates lasts until the job is destroyed.
 */
typedef struct texbench_host {
  uint32_t size;
  uint32_t is_gpu;
  uint32_t sm_count;
  uint64_t l2_bytes;
  void* stream; /* a cudaStream_t, for all of the job's work */
  void* runner; /* private */

  /* A parameter's canonical text, or NULL if the case ignores it. */
  const char* (*param)(const struct texbench_host*, const char* name);
  /* The bytes that the case's `footprint` stands for on this device. */
  texbench_status (*footprint)(const struct texbench_host*, uint64_t* bytes);
  texbench_status (*create_image)(const struct texbench_host*, const texbench_image_request*, const texbench_image**);
  /* Zeroed device memory. */
  texbench_status (*create_buffer)(const struct texbench_host*, uint64_t bytes, void** memory);
  /* Copies an array or row-major image to device memory, tightly packed, without using the path under test. */
  texbench_status (*unpack_image)(const struct texbench_host*, const texbench_image*, void* memory);
  /* What the CPU sampler delivers from an image of hashed texels. After an error it gives zeros, and the case fails. */
  void (*sample)(const struct texbench_host*, const texbench_image*, const texbench_coordinate*, uint32_t value[4]);

  void (*explain)(const struct texbench_host*, const char* reason);
  void (*warn)(const struct texbench_host*, const char* warning);
  void (*resolve)(const struct texbench_host*, const char* key, const char* value);
  /* One number, or a list if `count` isn't 1. */
  void (*metric)(const struct texbench_host*, const char* name, const double* values, uint64_t count);
  const void* (*extension)(const struct texbench_host*, const char* name);

  /* Queues the zeroing of a writable image. */
  texbench_status (*clear_image)(const struct texbench_host*, const texbench_image*);
  /* Queues a sweep that leaves none of the job's data in L2. */
  texbench_status (*empty_caches)(const struct texbench_host*);
  /* The SM clock measured beside the repetitions: known in `verify`, and 0 before. */
  double (*sm_clock_hz)(const struct texbench_host*);
  /* The file that a table parameter names, or NULL if its value is one of its words. */
  const texbench_table* (*table)(const struct texbench_host*, const char* name);
  /* The median GPU time of a few calls of `queue`, for work that the passes leave out, such as an upload. */
  texbench_status (*time)(const struct texbench_host*, texbench_status (*queue)(void* self), void* self,
                          double* seconds);
  uint32_t seed; /* of the run, for data that the plugin makes itself */

  /* Compiles and loads a kernel, or takes it from the cache. */
  texbench_status (*kernel)(const struct texbench_host*, const texbench_kernel_request*,
                            const texbench_kernel**) TEXBENCH_LATE;
  /* Queues it on the job's stream. */
  texbench_status (*launch)(const struct texbench_host*, const texbench_kernel*,
                            const texbench_kernel_launch*) TEXBENCH_LATE;
  /* Copies to or from the device, after all that is queued, and waits for that. */
  texbench_status (*copy)(const struct texbench_host*, void* to, const void* from, uint64_t bytes) TEXBENCH_LATE;
  /* Queues the filling of device memory with a byte. */
  texbench_status (*fill)(const struct texbench_host*, void* memory, uint32_t byte, uint64_t bytes) TEXBENCH_LATE;
  /* After `explain`, for a skip: one of TEXBENCH_CAUSE_. */
  void (*give_cause)(const struct texbench_host*, uint32_t cause) TEXBENCH_LATE;
  /* Answers as `create_image` would by the rules and the GPU's limits, and allocates nothing. */
  texbench_status (*check_image)(const struct texbench_host*, const texbench_image_request*) TEXBENCH_LATE;
  /* During `texbench_benchmark.emit`: one file, by a name without a folder. */
  void (*give_file)(const struct texbench_host*, const char* name, const void* content, uint64_t bytes) TEXBENCH_LATE;
  uint32_t architecture TEXBENCH_LATE; /* 90 for compute capability 9.0; 0 on the CPU */
} texbench_host;

#define TEXBENCH_MAX_BATCH 32
#define TEXBENCH_CENSUS_COUNTERS 256

#define TEXBENCH_KERNEL_READ 0
#define TEXBENCH_KERNEL_COORDINATES 1 /* the same threads without their reads */
#define TEXBENCH_KERNEL_CENSUS 2      /* marks what the coordinates touch */

/* One launch of a reading kernel. */
typedef struct texbench_launch {
  uint32_t size;
  uint32_t kernel;
  uint32_t block[3], grid[3];
  uint32_t first_block[3]; /* added to blockIdx */
  uint32_t blocks_z;       /* of one pass: along z, the grid starts a new pass after so many */
  uint32_t rounds;         /* how often each thread repeats its batches */
  uint32_t first_batch, end_batch;
  /* A thread adds, for each channel, the bits of every lookup times the weight of its slot in the batch. */
  uint32_t weights[TEXBENCH_MAX_BATCH];
  /* Thread t of the launch, with s = t >> store_shift, stores its four sums in sums[s + 1] if the low `store_shift`
   * bits of t and of s * store_salt agree. Thread `last_thread` stores in sums[0]. */
  uint32_t store_shift, store_salt, last_thread;
  uint32_t* sums;
  /* The census sets cells[((z * cell_counts[1]) + (y >> cell_shift[1])) * cell_counts[0] + (x >> cell_shift[0])] for
   * each texel read, z counting on through the layers or slices of each level, and adds to any of
   * TEXBENCH_CENSUS_COUNTERS triples the lookups, those out of range, and those of them that no address mode covers. */
  uint8_t* cells;
  uint32_t cell_shift[2], cell_counts[2];
  uint64_t* counters;
} texbench_launch;

/* A job that only reads, which the runner can verify by itself.
 *
 * Every site of a grid makes `steps` lookups. A thread takes `sites_per_thread` sites, a block's side apart along
 * `unroll_axis`, and reads in batches: slot k of batch b is step b * steps_per_batch + k / sites_per_thread of its site
 * k % sites_per_thread. */
typedef struct texbench_reads {
  uint32_t size;
  const texbench_image* image;
  uint64_t footprint_bytes; /* what the case claims to touch, or 0 */
  uint32_t sites[3], steps;
  uint32_t unroll_axis, sites_per_thread, steps_per_batch;
  uint32_t distinct; /* the kernel lets the compiler merge equal reads, so a batch must hold none */
  /* Where a site reads at a step. Returns 0 for a site that makes no lookups. */
  uint32_t (*locate)(void* self, const uint32_t site[3], uint32_t step, texbench_coordinate*);
  /* Queues the kernel; on the CPU, runs it through `texbench_host.sample`. */
  texbench_status (*launch)(void* self, const texbench_launch*);
} texbench_reads;

/* A job with kernels and a check of its own. */
typedef struct texbench_work {
  uint32_t size;
  uint32_t block_dimensions;                   /* 1 to 3 if the runner chooses the block, otherwise 0 */
  uint64_t lookups_per_pass, bytes_per_lookup; /* 0 where they don't apply */
  const char* headline;                        /* the metric that answers the case, lower being better, or NULL */
  /* Queues `passes` passes. */
  texbench_status (*run)(void* self, const uint32_t block[3], uint32_t passes);
  /* Checks the output after the last run has finished, and reports metrics. */
  texbench_status (*verify)(void* self);
  /* Three sides each: the only blocks that the kernels can run, or none to leave the shapes to the runner. */
  const uint32_t* blocks;
  uint32_t block_count;
  /* If these two are set, each of `blocks` stands for a variant of the kernel, the likeliest best first. The runner
   * races them for as long as the case's `search` allows. `choose_variant` says which one `run` and `verify` mean from
   * then on, and spoils the output. `check_variant` checks that after a run, more briefly than `verify`. */
  texbench_status (*choose_variant)(void* self, uint32_t variant) TEXBENCH_LATE;
  texbench_status (*check_variant)(void* self) TEXBENCH_LATE;
  /* The floor of a pass, or zeros: the bytes that it must read and write, and the clocks that its lookups would take on
   * one SM's texture or load unit. */
  double moved_bytes TEXBENCH_LATE, unit_clocks TEXBENCH_LATE;
} texbench_work;

typedef struct texbench_job {
  uint32_t size;
  uint32_t jit; /* the driver compiled the kernel from PTX */
  void* self;
  const texbench_reads* reads; /* exactly one of these two is set */
  const texbench_work* work;
  void (*destroy)(void* self);
} texbench_job;

#ifdef __cplusplus
}
#endif
#endif
