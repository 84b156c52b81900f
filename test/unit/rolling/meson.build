rolling_tests = executable(
  'rolling-tests',
  files(
    'main.c',
    'support.c',
    'test_lone_balls.c',
    'test_piles.c',
    'test_runners.c',
    'test_sleep.c',
  ),
  include_directories: test_include,
  dependencies: [core_dep, cmocka],
)

foreach group : ['lone-balls', 'piles', 'runners', 'sleep']
  test(group, rolling_tests, args: group, suite: 'rolling', timeout: 300)
endforeach
