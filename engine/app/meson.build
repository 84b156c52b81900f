paths = configuration_data()
paths.set_quoted('PSI_PKGCONFIG_DIR', get_option('prefix') / get_option('libdir') / 'pkgconfig')
configure_file(output: 'install_paths.h', configuration: paths)

# All that a player's build needs.
app_sources = files(
  'arguments.c',
  'command.c',
  'load.c',
  'main.c',
  'play.c',
  'translate.c',
  'devices/bindings.c',
  'devices/controls.c',
  'devices/keyboard.c',
  'devices/labels.c',
  'devices/pads.c',
  'devices/mixer.c',
  'devices/save_file.c',
  'devices/screen.c',
  'devices/sound.c',
  'devices/triggers.c',
  'devices/ui.c',
  'playback/default_player.c',
  'playback/loaded_scene.c',
  'playback/playback.c',
  'playback/save.c',
  'window/events.c',
  'window/front.c',
  'window/loop.c',
  'window/menu.c',
  'window/picture.c',
  'window/window.c',
)
if host_machine.system() == 'emscripten'
  app_sources += files('window/browser.c')
else
  app_sources += files('devices/renderer.c', 'window/desktop.c')
endif
no_tools_sources = files('window/no_tools.c')
no_commands_sources = files('hash.c')

window_tools_sources = files(
  'authoring/course.c',
  'authoring/reload.c',
  'authoring/tools.c',
  'authoring/transport.c',
  'inspector/field_list.c',
  'inspector/inspector.c',
  'inspector/lesson.c',
  'inspector/magnifier.c',
  'inspector/mouse.c',
  'inspector/observer.c',
  'inspector/overlays.c',
  'inspector/probes.c',
  'inspector/timeline.c',
)

commands_sources = files(
  'commands/audit.c',
  'commands/explain.c',
  'commands/export.c',
  'commands/icon.c',
  'commands/installation.c',
  'commands/learn.c',
  'commands/list.c',
  'commands/new.c',
  'commands/pack.c',
  'commands/render.c',
  'commands/run.c',
  'commands/solve.c',
  'commands/sound_check.c',
  'commands/sweep.c',
  'commands/test.c',
)
