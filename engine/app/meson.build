paths = configuration_data()
paths.set_quoted('PSI_PKGCONFIG_DIR', get_option('prefix') / get_option('libdir') / 'pkgconfig')
configure_file(output: 'install_paths.h', configuration: paths)

subdir('explain_page')

app_sources = files(
  'arguments.c',
  'camera.c',
  'explain.c',
  'explain_page.c',
  'find.c',
  'jobs.c',
  'junit.c',
  'last_words.c',
  'load.c',
  'main.c',
  'markup.c',
  'new.c',
  'play.c',
  'render.c',
  'run.c',
  'solve.c',
  'test.c',
)

app_sources += files(
  'devices/controls.c',
  'devices/screen.c',
  'devices/sound.c',
  'devices/triggers.c',
  'devices/ui.c',
)

app_sources += files(
  'playback/guest.c',
  'playback/playback.c',
  'playback/reel.c',
  'playback/reload.c',
  'playback/save.c',
)

app_sources += files(
  'inspector/field_list.c',
  'inspector/inspector.c',
  'inspector/magnifier.c',
  'inspector/overlays.c',
  'inspector/probes.c',
  'inspector/timeline.c',
  'inspector/tools.c',
)

app_sources += files(
  'window/course.c',
  'window/events.c',
  'window/loop.c',
  'window/menu.c',
  'window/picture.c',
  'window/window.c',
)
