fuzz_args = ['-DTEST_DIR="@0@"'.format(meson.project_source_root() / 'test')]
fuzz_dep = declare_dependency(
  link_whole: static_library(
    'fuzz-targets',
    ['files.c', 'mutate.c', 'targets.c'],
    c_args: fuzz_args,
    include_directories: test_include,
    dependencies: engine_dep,
  ),
  link_args: '-Wl,--wrap=fopen64',
  include_directories: test_include,
  dependencies: engine_dep,
)

test(
  'fuzz seeds',
  files('seeds'),
  args: ['all', executable('fuzz-replay', 'replay.c', dependencies: fuzz_dep)],
  suite: 'level',
  timeout: 300,
)

# test/fuzz/run sets a build up this way.
foreach name : ['scene', 'trace', 'tiled', 'ldtk', 'world', 'aseprite']
  executable(
    'fuzz-' + name,
    'libfuzzer.c',
    c_args: '-DTARGET=fuzz_' + name,
    link_args: '-fsanitize=fuzzer',
    dependencies: fuzz_dep,
    build_by_default: false,
  )
endforeach
