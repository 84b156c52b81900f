project('game', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

# Found by pkg-config, or else built from subprojects/pixelstep or subprojects/pixelstep.wrap.
pixelstep = dependency('pixelstep', allow_fallback: true)

# The game reads its files from this folder, so a saved level needs no build.
here = meson.current_source_dir()
game = executable('game', 'main.c', c_args: '-DRESOURCES="@0@"'.format(here), dependencies: pixelstep)

test('scenes', game, args: ['test', here / 'scenes'])
