python = find_program('python3')
cmocka = dependency('cmocka', required: get_option('tests'), include_type: 'system')
test_include = [private_include, include_directories('.')]

foreach mode : [[], ['--plain'], ['--check']]
  test(
    ' '.join(['scenes'] + mode),
    pixelstep,
    args: ['test', meson.current_source_dir() / 'scenes', '--timeout', '240'] + mode,
    suite: 'scenes',
    timeout: 300,
  )
endforeach

if cmocka.found()
  subdir('unit/physics')
  subdir('unit/world')
  subdir('unit/level')
endif
subdir('commands')
subdir('fuzz')
subdir('bench')
