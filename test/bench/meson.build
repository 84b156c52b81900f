# The engine against its targets. docs/performance.md describes each workload.
crowd_part = static_library(
  'crowd',
  ['crowd.c', 'engine.c', 'harness.c', 'race.c', 'row_loop.c'],
  dependencies: core_dep,
  build_by_default: false,
)
bench_options = {'link_with': crowd_part, 'include_directories': include_directories('.'), 'build_by_default': false}

chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: false)
ratios = executable(
  'ratios',
  ['ratios.c'] + (chipmunk.found() ? ['chipmunk.c'] : []),
  c_args: chipmunk.found() ? ['-DHAVE_CHIPMUNK'] : [],
  dependencies: [core_dep, chipmunk],
  kwargs: bench_options,
)
foreach name : ['row-loop', 'plain', 'chipmunk', 'bodies', 'blocks', 'collisions', 'craters', 'sizes']
  benchmark(name, ratios, args: name, timeout: 900)
endforeach

walkers = executable('walkers', 'walkers.c', dependencies: core_dep, kwargs: bench_options)
foreach name : ['options', 'slopes', 'player', 'gravity', 'material', 'steady', 'walls', 'hopping', 'against-plain']
  benchmark(name, walkers, args: name, timeout: 900)
endforeach

processes = executable('processes', 'processes.c', dependencies: core_dep, kwargs: bench_options)
benchmark('processes', processes, args: [pixelstep, meson.current_build_dir() / 'work'], timeout: 900)

wrap_allocations = '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc'
if cc.has_link_argument(wrap_allocations)
  footprint = executable(
    'footprint',
    'footprint.c',
    link_args: wrap_allocations,
    dependencies: core_dep,
    kwargs: bench_options,
  )
  benchmark('footprint', footprint, timeout: 900)
endif

benchmark('load', python, args: [files('load.py'), pixelstep, meson.current_build_dir() / 'maps'], timeout: 900)
benchmark('solve', python, args: [files('solve.py'), pixelstep, meson.current_build_dir() / 'routes'], timeout: 3600)

world_bench = executable('world', 'world.c', dependencies: engine_dep, build_by_default: false)
benchmark('world', python, args: [files('world.py'), world_bench, meson.current_build_dir() / 'rooms'], timeout: 900)

subdir('drawing')
subdir('queries')
subdir('rolling')
