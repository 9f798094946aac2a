/* The layout of version 1 of the C interface, on a 64-bit machine. This file compiles only while the headers keep it.
 * A new field gets a line here; no line ever changes. */
#include <stddef.h>

#include "texbench/job.h"
#include "texbench/plugin.h"

/* C99 has no static assertion, but an array of negative size is an error. */
#define FIELD(type, field, offset, bytes) \
  typedef char type##_##field##_has_moved \
      [offsetof(texbench_##type, field) == (offset) && sizeof(((texbench_##type*)0)->field) == (bytes) ? 1 : -1]
#define NUMBER(name, value) typedef char name##_has_changed[TEXBENCH_##name == (value) ? 1 : -1]

/* NOLINTBEGIN(bugprone-sizeof-expression): the size of a pointer is what is meant */
FIELD(param, size, 0, 4);
FIELD(param, type, 4, 4);
FIELD(param, name, 8, 8);
FIELD(param, help, 16, 8);
FIELD(param, default_value, 24, 8);
FIELD(param, words, 32, 8);
FIELD(param, only_if, 40, 8);
FIELD(param, minimum, 48, 8);
FIELD(param, maximum, 56, 8);
FIELD(param, min_dimensions, 64, 4);
FIELD(param, max_dimensions, 68, 4);
FIELD(param, flags, 72, 4);

FIELD(benchmark, size, 0, 4);
FIELD(benchmark, revision, 4, 4);
FIELD(benchmark, name, 8, 8);
FIELD(benchmark, description, 16, 8);
FIELD(benchmark, params, 24, 8);
FIELD(benchmark, param_count, 32, 4);
FIELD(benchmark, prepare, 40, 8);

#ifdef TEXBENCH_METRIC_COLUMN /* the frozen headers end before these */
FIELD(param, title, 80, 8);
FIELD(param, unit, 88, 8);
FIELD(param, plain_values, 96, 8);

FIELD(metric, size, 0, 4);
FIELD(metric, flags, 4, 4);
FIELD(metric, name, 8, 8);
FIELD(metric, title, 16, 8);
FIELD(metric, unit, 24, 8);
FIELD(metric, help, 32, 8);
FIELD(metric, only_if, 40, 8);
NUMBER(METRIC_COLUMN, 1);

FIELD(benchmark, title, 48, 8);
FIELD(benchmark, metrics, 56, 8);
FIELD(benchmark, metric_count, 64, 4);
FIELD(benchmark, flags, 68, 4);
NUMBER(BENCHMARK_WHOLE_JOB, 1);
NUMBER(BENCHMARK_TIMES_HOST, 2);
NUMBER(BENCHMARK_TAKES_FILES, 4);
NUMBER(BENCHMARK_TIMES_SETUP, 8);
NUMBER(BENCHMARK_PEAK_RATE, 16);
#endif

FIELD(plugin, size, 0, 4);
FIELD(plugin, interface_version, 4, 4);
FIELD(plugin, sdk_version, 8, 8);
FIELD(plugin, name, 16, 8);
FIELD(plugin, version, 24, 8);
FIELD(plugin, description, 32, 8);
FIELD(plugin, benchmarks, 40, 8);
FIELD(plugin, benchmark_count, 48, 4);
FIELD(plugin, extension, 56, 8);

FIELD(image_request, size, 0, 4);
FIELD(image_request, space, 4, 4);
FIELD(image_request, path, 8, 4);
FIELD(image_request, scalar, 12, 4);
FIELD(image_request, channels, 16, 4);
FIELD(image_request, filter, 20, 4);
FIELD(image_request, address, 24, 4);
FIELD(image_request, layout, 28, 4);
FIELD(image_request, delivers, 32, 4);
FIELD(image_request, flags, 36, 4);
FIELD(image_request, extent, 40, 24);
FIELD(image_request, texels, 64, 8);

FIELD(image, size, 0, 4);
FIELD(image, levels, 4, 4);
FIELD(image, texture, 8, 8);
FIELD(image, surface, 16, 8);
FIELD(image, memory, 24, 8);
FIELD(image, row_stride, 32, 4);
FIELD(image, slice_stride, 36, 4);
FIELD(image, curve, 40, 8);
FIELD(image, layer_textures, 48, 8);
FIELD(image, atlas_columns_log2, 56, 4);

FIELD(coordinate, x, 0, 4);
FIELD(coordinate, y, 4, 4);
FIELD(coordinate, z, 8, 4);
FIELD(coordinate, index, 12, 4);
FIELD(coordinate, level, 16, 4);

FIELD(table, size, 0, 4);
FIELD(table, rows, 8, 8);
FIELD(table, columns, 16, 8);
FIELD(table, values, 24, 8);
FIELD(table, layered, 32, 4);
#ifdef TEXBENCH_PARAM_COORDINATES /* the frozen headers end before these */
FIELD(table, extent, 40, 24);
FIELD(table, convention, 64, 4);
NUMBER(PARAM_TEXT, 7);
NUMBER(PARAM_OPTIONAL, 2);
NUMBER(PARAM_COORDINATES, 4);
#endif

FIELD(host, size, 0, 4);
FIELD(host, is_gpu, 4, 4);
FIELD(host, sm_count, 8, 4);
FIELD(host, l2_bytes, 16, 8);
FIELD(host, stream, 24, 8);
FIELD(host, runner, 32, 8);
FIELD(host, param, 40, 8);
FIELD(host, footprint, 48, 8);
FIELD(host, create_image, 56, 8);
FIELD(host, create_buffer, 64, 8);
FIELD(host, unpack_image, 72, 8);
FIELD(host, sample, 80, 8);
FIELD(host, explain, 88, 8);
FIELD(host, warn, 96, 8);
FIELD(host, resolve, 104, 8);
FIELD(host, metric, 112, 8);
FIELD(host, extension, 120, 8);
FIELD(host, clear_image, 128, 8);
FIELD(host, empty_caches, 136, 8);
FIELD(host, sm_clock_hz, 144, 8);
FIELD(host, table, 152, 8);
FIELD(host, time, 160, 8);
FIELD(host, seed, 168, 4);

FIELD(launch, size, 0, 4);
FIELD(launch, kernel, 4, 4);
FIELD(launch, block, 8, 12);
FIELD(launch, grid, 20, 12);
FIELD(launch, first_block, 32, 12);
FIELD(launch, blocks_z, 44, 4);
FIELD(launch, rounds, 48, 4);
FIELD(launch, first_batch, 52, 4);
FIELD(launch, end_batch, 56, 4);
FIELD(launch, weights, 60, 128);
FIELD(launch, store_shift, 188, 4);
FIELD(launch, store_salt, 192, 4);
FIELD(launch, last_thread, 196, 4);
FIELD(launch, sums, 200, 8);
FIELD(launch, cells, 208, 8);
FIELD(launch, cell_shift, 216, 8);
FIELD(launch, cell_counts, 224, 8);
FIELD(launch, counters, 232, 8);

FIELD(reads, size, 0, 4);
FIELD(reads, image, 8, 8);
FIELD(reads, footprint_bytes, 16, 8);
FIELD(reads, sites, 24, 12);
FIELD(reads, steps, 36, 4);
FIELD(reads, unroll_axis, 40, 4);
FIELD(reads, sites_per_thread, 44, 4);
FIELD(reads, steps_per_batch, 48, 4);
FIELD(reads, distinct, 52, 4);
FIELD(reads, locate, 56, 8);
FIELD(reads, launch, 64, 8);

FIELD(work, size, 0, 4);
FIELD(work, block_dimensions, 4, 4);
FIELD(work, lookups_per_pass, 8, 8);
FIELD(work, bytes_per_lookup, 16, 8);
FIELD(work, headline, 24, 8);
FIELD(work, run, 32, 8);
FIELD(work, verify, 40, 8);
FIELD(work, blocks, 48, 8);
FIELD(work, block_count, 56, 4);

FIELD(job, size, 0, 4);
FIELD(job, jit, 4, 4);
FIELD(job, self, 8, 8);
FIELD(job, reads, 16, 8);
FIELD(job, work, 24, 8);
FIELD(job, destroy, 32, 8);

#ifdef TEXBENCH_PARAM_WRITES /* the released headers lack these */
FIELD(table, field, 72, 24);
FIELD(host, check_image, 216, 8);
FIELD(host, give_file, 224, 8);
FIELD(host, architecture, 232, 4);
FIELD(work, choose_variant, 64, 8);
FIELD(work, check_variant, 72, 8);
FIELD(work, moved_bytes, 80, 8);
FIELD(work, unit_clocks, 88, 8);
FIELD(benchmark, emit, 80, 8);
#endif
/* NOLINTEND(bugprone-sizeof-expression) */

NUMBER(OK, 0);
NUMBER(SKIP, 1);
NUMBER(FAIL, 2);
NUMBER(PARAM_INTEGER, 0);
NUMBER(PARAM_REAL, 1);
NUMBER(PARAM_BOOLEAN, 2);
NUMBER(PARAM_CHOICE, 3);
NUMBER(PARAM_EXTENT, 4);
NUMBER(PARAM_SIZE, 5);
NUMBER(PARAM_TABLE, 6);
NUMBER(PARAM_CONTENDER, 1);
NUMBER(DELIVER_VALUE, 0);
NUMBER(DELIVER_QUAD, 1);
NUMBER(DELIVER_LEVEL, 2);
NUMBER(DELIVER_GRADIENT, 3);
NUMBER(IMAGE_NORMALIZED, 1);
NUMBER(IMAGE_SEAMLESS, 2);
NUMBER(IMAGE_SEPARATE, 4);
NUMBER(IMAGE_WRITABLE, 8);
NUMBER(IMAGE_BLANK, 16);
NUMBER(IMAGE_IN_RANGE, 32);
NUMBER(MAX_BATCH, 32);
NUMBER(CENSUS_COUNTERS, 256);
NUMBER(KERNEL_READ, 0);
NUMBER(KERNEL_COORDINATES, 1);
NUMBER(KERNEL_CENSUS, 2);

/* A coordinate has no size field, so it can never grow. */
typedef char coordinate_has_grown[sizeof(texbench_coordinate) == 20 ? 1 : -1];
