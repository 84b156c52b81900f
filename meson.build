project(
  'pixelstep',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')

# Fused multiply-add rounds differently, so a game's own code must be built without it too.
exact_args = ['-ffp-contract=off']
add_project_arguments(exact_args, '-D_DEFAULT_SOURCE', language: 'c')
# SDL.h would bring in every vector intrinsic, which takes longer to compile than most of our files.
add_project_arguments('-DSDL_DISABLE_IMMINTRIN_H', language: 'c')

subdir('engine')

if get_option('app') and not meson.is_subproject()
  subdir('game')
  pixelstep = executable(
    'pixelstep',
    game_sources,
    c_args: game_args,
    dependencies: engine_dep,
    link_depends: engine_library, # which the game that `new` writes will want
    install: true,
  )
  # The second game is a project of its own, which builds here too so that it is tested.
  subdir('game/lamplight/src')
  lamplight = executable(
    'lamplight',
    lamplight_sources,
    c_args: '-DRESOURCES="@0@"'.format((root / 'game/lamplight/res').replace('\\', '/')),
    dependencies: engine_dep,
  )
  install_subdir('res', install_dir: data_dir, strip_directory: true)
  install_subdir('game/starter', install_dir: data_dir)
  install_subdir('game/exercises', install_dir: data_dir, exclude_directories: 'page')
  # `export` compiles the engine for other systems.
  foreach folder : ['engine', 'export', 'game']
    install_subdir(folder, install_dir: data_dir / 'source')
  endforeach
  install_data('meson.build', 'meson_options.txt', 'LICENSE', install_dir: data_dir / 'source')
  install_data('tools/install-packages', install_dir: data_dir / 'source/tools')
endif

if not get_option('tests').disabled() and not meson.is_subproject()
  subdir('test')
endif
