test(
  'lessons',
  pixelstep,
  args: ['test', meson.project_source_root() / 'res/lessons', '--timeout', '240'],
  suite: 'lessons',
  timeout: 300,
)

if cmocka.found()
  test_account = executable(
    'test_account',
    files('claims.c', 'test_account.c') + lesson_sources,
    include_directories: [test_include, include_directories('../../game')],
    dependencies: [engine_dep, cmocka],
  )
  test('account', test_account, suite: 'lessons', timeout: 300)
endif

foreach name : ['course', 'explain']
  test(name, python, args: files('test_' + name + '.py'), env: command_env, depends: pixelstep, suite: 'lessons', timeout: 300)
endforeach
