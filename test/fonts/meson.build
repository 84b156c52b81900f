writer = executable('writer', 'writer.c', dependencies: engine_dep)

test(
  'fonts',
  python,
  args: files('test_fonts.py'),
  env: command_env + {'WRITER': writer.full_path()},
  depends: writer,
  suite: 'commands',
  timeout: 300,
)
