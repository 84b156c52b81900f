keeper = executable('keeper', 'keeper.c', 'keeper_main.c', dependencies: engine_dep)

test(
  'saves in commands',
  python,
  args: files('test_commands.py'),
  env: command_env + {'KEEPER': keeper.full_path()},
  depends: keeper,
  suite: 'saves',
  timeout: 600,
)

if cmocka.found()
  saves_test = executable(
    'test_saves',
    files('../window/driver.c', 'keeper.c', 'main.c', 'test_full_disk.c', 'test_play.c', 'test_sound.c',
          'test_values.c'),
    c_args: '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures'),
    include_directories: test_include,
    dependencies: [engine_dep, cmocka],
  )
  test('saves', saves_test, suite: 'saves', timeout: 600)
endif
