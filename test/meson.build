cmocka = dependency('cmocka', required: get_option('tests'), include_type: 'system')
test_include = [private_include, include_directories('.')]

# These need only the core, so they also run with -Dapp=false and no SDL.
subdir('unit/drawing/paths')
if cmocka.found()
  subdir('unit/physics')
  subdir('unit/world')
  subdir('unit/embedding')
  subdir('unit/player')
  subdir('unit/rolling')
  subdir('unit/queries')
endif

if not get_option('app') or get_option('tools') != 'all'
  subdir_done()
endif

python = find_program('python3')

# These take minutes or need Chromium, so they run only when --suite names them, as .ci/run does.
add_test_setup('quick', exclude_suites: ['install', 'browser'], is_default: true)

foreach mode : [[], ['--plain'], ['--check']]
  test(
    ' '.join(['scenes'] + mode),
    pixelstep,
    args: ['test', meson.current_source_dir() / 'scenes', '--timeout', '240'] + mode,
    suite: 'scenes',
    timeout: 300,
  )
endforeach

test(
  'lamplight',
  lamplight,
  args: ['test', root / 'game/lamplight/scenes', '--check', '--timeout', '240'],
  suite: 'scenes',
  timeout: 300,
)

if cmocka.found()
  subdir('unit/drawing')
  subdir('unit/level')
  subdir('unit/aseprite')
endif
subdir('commands')
subdir('fonts')
subdir('worlds')
subdir('hashes')
subdir('solve')
subdir('audit')
subdir('lessons')
subdir('exercises')
subdir('window')
subdir('saves')
subdir('docs')
subdir('install')
subdir('fuzz')
subdir('bench')
