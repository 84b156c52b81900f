test(
  'window commands',
  python,
  args: files('test_play.py'),
  env: command_env,
  depends: pixelstep,
  suite: 'window',
  timeout: 600,
)

if cmocka.found()
  window_test = executable(
    'test_window',
    files('driver.c', 'front.c', 'game.c', 'main.c', 'pads.c', 'test_controls.c', 'test_course.c',
          'test_front.c', 'test_history.c', 'test_inspector.c', 'test_keyboards.c', 'test_seats.c',
          'test_playback.c', 'test_recording.c'),
    include_directories: test_include,
    dependencies: [engine_dep, cmocka],
  )
  test('window', window_test, suite: 'window', timeout: 600,
       env: {'FRONT_MANUAL': meson.project_source_root() / 'docs/front.md'})
endif
