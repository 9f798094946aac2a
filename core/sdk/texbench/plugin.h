/* The binary interface between the runner and a plugin: what a plugin offers. C99.
 *
 * A plugin is a shared library that exports `texbench_plugin_entry` and nothing else. Every struct starts with its
 * own size and only ever grows at its end, so a reader checks `size` before it uses a later field. Strings are UTF-8.
 * What a plugin returns here lives as long as the library, which is never unloaded. A plugin makes no CUDA call
 * before `prepare`, so that listing and validation work without a driver.
 */
#ifndef TEXBENCH_PLUGIN_H
#define TEXBENCH_PLUGIN_H

#ifndef __CUDACC_RTC__ /* there, device/prelude.hpp has the types */
#include <stdint.h>
#endif

/* TEXBENCH_LATE marks a field that a later SDK added. An initializer may leave it out, and it may be NULL or 0. */
#ifdef __cplusplus
#define TEXBENCH_LATE = {}
extern "C" {
#else
#define TEXBENCH_LATE
#endif

/* Rises only if an older runner could misread a newer plugin. A runner loads every version up to its own. */
#define TEXBENCH_INTERFACE_VERSION 1
#define TEXBENCH_SDK_VERSION "0.1.0"
#define TEXBENCH_ENTRY_NAME "texbench_plugin_entry"

/* Anything but TEXBENCH_OK comes with a reason, given through `texbench_host.explain`. */
typedef int32_t texbench_status;
#define TEXBENCH_OK 0
#define TEXBENCH_SKIP 1 /* the case cannot be done; `texbench_host.give_cause` says of what kind the reason is */
#define TEXBENCH_FAIL 2

/* Parameter types, each with the canonical text in which its values cross the interface. */
#define TEXBENCH_PARAM_INTEGER 0 /* "-12" */
#define TEXBENCH_PARAM_REAL 1    /* the shortest digits that give the double back: "45", "0.25" */
#define TEXBENCH_PARAM_BOOLEAN 2 /* "true", "false" */
#define TEXBENCH_PARAM_CHOICE 3  /* one of `words` */
#define TEXBENCH_PARAM_EXTENT 4  /* "1000x600" */
#define TEXBENCH_PARAM_SIZE 5    /* bytes, in the largest unit that divides them: "64MiB", "1000B" */
#define TEXBENCH_PARAM_TABLE 6   /* the name of a file of numbers, which `texbench_host.table` gives */
#define TEXBENCH_PARAM_TEXT 7    /* anything printable, without blanks at its ends */

/* The parameter says how to read, not what: cases that differ only in such parameters are contenders. */
#define TEXBENCH_PARAM_CONTENDER 1U
/* A case that has the default leaves the parameter out, so adding one renames no case. */
#define TEXBENCH_PARAM_OPTIONAL 2U
/* A table of coordinates. The runner reads it as the case's `columns`, `axes`, `convention` and `coordinate_axis` say,
 * and holds it against the case's `extent`, `normalized` and `filter`. A benchmark may lack any of them. */
#define TEXBENCH_PARAM_COORDINATES 4U
/* A boolean that turns a kernel that only reads into one that also writes. `advise` measures both, and goes by that. */
#define TEXBENCH_PARAM_WRITES 8U
/* The percentage of L1 that the runner sets aside as shared memory when it launches a kernel, or `auto`. */
#define TEXBENCH_PARAM_CARVEOUT 16U

typedef struct texbench_param {
  uint32_t size;
  uint32_t type;
  const char* name;
  const char* help;
  const char* default_value; /* canonical */
  const char* words;         /* comma-separated: a choice's values, or another type's symbolic ones ("auto") */
  const char* only_if;       /* "" or "KEY=A,B": ignored unless the earlier parameter KEY applies and is A or B */
  double minimum, maximum;   /* of a number or a size, or of each side of an extent; both included */
  uint32_t min_dimensions, max_dimensions; /* of an extent */
  uint32_t flags;
  const char* title TEXBENCH_LATE; /* on a plot's axis, in place of the name */
  const char* unit TEXBENCH_LATE;
  /* Comma-separated: the values that read through plain loads, "" if none does. A case is a plain load if some
   * parameter says so and none says otherwise. With NULL, a value that is a path's name speaks for itself. */
  const char* plain_values TEXBENCH_LATE;
} texbench_param;

/* Rankings show the metric beside each contender's time. */
#define TEXBENCH_METRIC_COLUMN 1U

/* Words for a metric that `texbench_host.metric` reports. Any string but `name` may be NULL. */
typedef struct texbench_metric {
  uint32_t size;
  uint32_t flags;
  const char* name;
  const char* title;
  const char* unit;
  const char* help;
  const char* only_if; /* as a parameter's. Of several entries with one name, the first that applies holds. */
} texbench_metric;

/* What a benchmark times. With none of these, it is reads on the device and nothing else. */
#define TEXBENCH_BENCHMARK_WHOLE_JOB 1U   /* a kernel that also computes and writes */
#define TEXBENCH_BENCHMARK_TIMES_HOST 2U  /* the host's work, whose times move from run to run */
#define TEXBENCH_BENCHMARK_TAKES_FILES 4U /* a user's coordinates: `advise FILE` sets its first table parameter */
#define TEXBENCH_BENCHMARK_TIMES_SETUP 8U /* making data ready to be read, which says nothing of reads */
#define TEXBENCH_BENCHMARK_PEAK_RATE 16U  /* the best that a path can do */

/* A file of a plugin's device half, by the name that #include gives it. */
typedef struct texbench_source {
  const char* name;
  const char* text;
} texbench_source;

#define TEXBENCH_CODE_FILE "code"

struct texbench_host; /* job.h */
struct texbench_job;

typedef struct texbench_benchmark {
  uint32_t size;
  uint32_t revision; /* rises when the benchmark's work changes */
  const char* name;
  const char* description;
  const texbench_param* const* params;
  uint32_t param_count;
  /* Sets up one case. `host` outlives the job. On TEXBENCH_OK the runner owns `*job` until it calls `destroy`. */
  texbench_status (*prepare)(const struct texbench_host* host, const struct texbench_job** job);
  const char* title TEXBENCH_LATE; /* a few words, to head a plot */
  const texbench_metric* const* metrics TEXBENCH_LATE;
  uint32_t metric_count TEXBENCH_LATE;
  uint32_t flags TEXBENCH_LATE;
  /* Asks `texbench_host.kernel` for each kernel that the case will launch, so that they can be compiled side by side
   * before any timing. There is no GPU: images hold nothing, and whatever needs memory or launches fails.
   * NULL if its kernels are built ahead: it then gets only images that `has_built_reader` (variant.hpp) allows. */
  texbench_status (*name_kernels)(const struct texbench_host* host) TEXBENCH_LATE;
  /* Hands the case over as a program, through `texbench_host.give_file`. There is no GPU, as for `name_kernels`.
   * `variant` is the value that the case resolved under that key, or "" if it was not measured. A file named
   * TEXBENCH_CODE_FILE is not written, but printed as the advice's code. */
  texbench_status (*emit)(const struct texbench_host* host, const char* variant) TEXBENCH_LATE;
} texbench_benchmark;

typedef struct texbench_plugin {
  uint32_t size;
  uint32_t interface_version;
  const char* sdk_version;
  const char* name;
  const char* version;
  const char* description;
  const texbench_benchmark* const* benchmarks;
  uint32_t benchmark_count;
  /* An optional interface by name, or NULL. */
  const void* (*extension)(const char* name);
} texbench_plugin;

/* NULL if the plugin could not describe itself. */
typedef const texbench_plugin* (*texbench_entry)(void);

#ifdef __cplusplus
}
#endif
#endif
