drawing_tests = executable(
  'drawing-tests',
  files('easel.c', 'effects.c', 'fonts.c', 'main.c', 'particles.c', 'text.c'),
  files('../world/allocator.c', '../world/spy.c', '../world/support.c'),
  include_directories: test_include,
  dependencies: [engine_dep, cmocka],
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free',
)
test('drawing', drawing_tests, suite: 'unit', timeout: 300)
