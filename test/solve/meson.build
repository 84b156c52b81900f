puzzle = executable(
  'puzzle',
  'puzzle.c',
  c_args: '-DRESOURCES="@0@"'.format(meson.current_source_dir() / 'levels'),
  dependencies: engine_dep,
)

# The harder levels run the same code for longer, which is slow under sanitizers and shows no more.
chosen = []
if get_option('b_sanitize') != 'none'
  chosen = ['Command', 'Hunts', 'OwnTypes.test_more_snapshots_than_memory_allows']
endif
test(
  'solve',
  python,
  args: [files('test_solve.py'), chosen],
  env: command_env + {'PUZZLE': puzzle.full_path()},
  depends: [pixelstep, puzzle],
  suite: 'commands',
  timeout: 600,
)
test(
  'goals',
  python,
  args: files('test_goals.py'),
  env: command_env + {'PUZZLE': puzzle.full_path()},
  depends: [pixelstep, puzzle],
  suite: 'commands',
  timeout: 600,
)
