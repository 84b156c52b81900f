aseprite_tests = executable(
  'aseprite-tests',
  files('animation.c', 'errors.c', 'main.c', 'pixels.c', 'support.c'),
  c_args: '-DSCRATCH="@0@"'.format(meson.current_build_dir()),
  include_directories: test_include,
  dependencies: [engine_dep, cmocka],
)
test('aseprite', aseprite_tests, suite: 'unit')
