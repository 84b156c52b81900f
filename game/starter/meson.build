project('game', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

# Found by pkg-config, or else built from subprojects/pixelstep or subprojects/pixelstep.wrap.
pixelstep = dependency('pixelstep', allow_fallback: true)

# The game reads its files from the first of these that has them, so a saved level needs no build:
# where they are installed, beside the build folder, and here.
data = get_option('datadir') / meson.project_name()
resources = ['..' / data, '../res', meson.current_source_dir() / 'res']
game = executable(
  'game',
  'main.c',
  c_args: '-DRESOURCES="@0@"'.format(':'.join(resources)),
  dependencies: pixelstep,
  install: true,
)
install_subdir('res', install_dir: data, strip_directory: true)

test('scenes', game, args: ['test', '--strict', meson.current_source_dir() / 'scenes'])
