project('lamplight', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

pixelstep = dependency('pixelstep', allow_fallback: true)

# The game reads its files from the first of these that has them: where they are installed, beside
# the build folder, and here.
data = get_option('datadir') / meson.project_name()
resources = ['..' / data, '../res', meson.current_source_dir() / 'res']
subdir('src')
game = executable(
  'lamplight',
  lamplight_sources,
  c_args: '-DRESOURCES="@0@"'.format(':'.join(resources)),
  dependencies: pixelstep,
  install: true,
)
install_subdir('res', install_dir: data, strip_directory: true)

test('scenes', game, args: ['test', meson.current_source_dir() / 'scenes'])
