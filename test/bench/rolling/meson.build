rolling = executable(
  'rolling',
  ['main.c', 'movers.c', 'pile.c'],
  c_args: chipmunk.found() ? ['-DHAVE_CHIPMUNK'] : [],
  dependencies: [core_dep, chipmunk],
  kwargs: bench_options,
)
foreach name : ['runners', 'balls', 'pit', 'sleepers']
  benchmark(name, rolling, args: name, timeout: 900)
endforeach
