level_tests = executable(
  'level-tests',
  files(
    '../world/allocator.c',
    'art.c',
    'classes.c',
    'errors.c',
    'guesses.c',
    'ldtk.c',
    'limits.c',
    'main.c',
    'memory.c',
    'reported.c',
    'saving.c',
    'solids.c',
    'spawns.c',
    'support.c',
    'tile_changes.c',
    'tiles.c',
  ),
  c_args: [
    '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'test/scenes/levels/maps'),
    '-DSCRATCH="@0@"'.format(meson.current_build_dir()),
  ],
  include_directories: test_include,
  dependencies: [engine_dep, cmocka],
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free',
)
test('levels', level_tests, suite: 'unit', timeout: 300)
