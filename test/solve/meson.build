puzzle = executable('puzzle', 'puzzle.c', dependencies: engine_dep)
test(
  'solve',
  python,
  args: files('test_solve.py'),
  env: command_env + {'PUZZLE': puzzle.full_path()},
  depends: [pixelstep, puzzle],
  suite: 'commands',
  timeout: 600,
)
