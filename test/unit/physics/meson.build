physics_tests = executable(
  'physics-tests',
  files(
    'chance.c',
    'landscape.c',
    'main.c',
    'stage.c',
    'support.c',
    'test_classic.c',
    'test_crates.c',
    'test_crowds.c',
    'test_fast_path.c',
    'test_masks.c',
    'test_math.c',
    'test_memo.c',
    'test_normals.c',
    'test_reports.c',
    'test_requests.c',
    'test_riders.c',
    'test_shapes.c',
    'test_slopes.c',
    'test_terrain.c',
    'test_worlds.c',
    'test_yards.c',
    'trial_world.c',
  ),
  c_args: get_option('b_sanitize') == 'none' ? [] : '-DSANITIZED',
  include_directories: test_include,
  dependencies: [core_dep, cmocka],
)

groups = [
  'classic', 'crates', 'crowds', 'fast-path', 'masks', 'math', 'memo', 'normals', 'reports', 'requests', 'riders',
  'shapes', 'slopes', 'terrain', 'worlds', 'yards',
]
foreach group : groups
  test(group, physics_tests, args: group, suite: 'physics', timeout: 300)
endforeach
