player_tests = executable(
  'player-tests',
  files('course.c', 'main.c', 'support.c', 'test_frames.c', 'test_moves.c'),
  include_directories: test_include,
  dependencies: [core_dep, cmocka],
)
test('player', player_tests, suite: 'unit', timeout: 300)
