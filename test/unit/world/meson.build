world_tests = executable(
  'world-tests',
  files(
    '../drawing/easel.c',
    'alarms.c',
    'allocator.c',
    'assets.c',
    'busy_game.c',
    'camera.c',
    'chaos.c',
    'collisions.c',
    'crowded_collisions.c',
    'drawing.c',
    'events.c',
    'inheritance.c',
    'input.c',
    'instances.c',
    'main.c',
    'masks.c',
    'memory.c',
    'numbers.c',
    'pause.c',
    'queries.c',
    'queries_random.c',
    'rooms.c',
    'snapshots.c',
    'spy.c',
    'support.c',
  ),
  include_directories: test_include,
  dependencies: [core_dep, cmocka],
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free',
)
test('world', world_tests, suite: 'unit', timeout: 300)

thread_tests = executable(
  'thread-tests',
  files('busy_game.c', 'threads.c'),
  include_directories: test_include,
  dependencies: [core_dep, cmocka, dependency('threads')],
)
test('two worlds on two threads', thread_tests, suite: 'threads', timeout: 300)
