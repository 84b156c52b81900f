# Any Python test that runs with this can `from support import CommandTest`.
command_env = {
  'PIXELSTEP': pixelstep.full_path(),
  'PYTHONPATH': meson.current_source_dir(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

faulty = executable(
  'faulty',
  'game/faulty.c',
  c_args: '-DRESOURCES="@0@"'.format(meson.current_source_dir() / 'game'),
  dependencies: engine_dep,
)
embedder = executable('embedder', 'game/embedder.c', dependencies: engine_dep)
stopper = executable('stopper', 'game/stopper.c', dependencies: engine_dep)
changeable = executable('changeable', 'game/changeable.c', dependencies: engine_dep)

allocations = executable(
  'allocations',
  ['allocations.c', '../unit/world/allocator.c'],
  include_directories: test_include,
  dependencies: engine_dep,
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=realpath',
)

test(
  'commands',
  python,
  args: ['-m', 'unittest', 'discover', '-s', meson.current_source_dir()],
  env: command_env + {'FAULTY': faulty.full_path(), 'EMBEDDER': embedder.full_path(), 'STOPPER': stopper.full_path(), 'CHANGEABLE': changeable.full_path(), 'ALLOCATIONS': allocations.full_path()},
  depends: [pixelstep, faulty, embedder, stopper, changeable, allocations],
  suite: 'commands',
  timeout: 600,
)

test(
  'report page',
  python,
  args: files('report_page.py'),
  env: command_env + {'CHANGEABLE': changeable.full_path()},
  depends: changeable,
  suite: 'browser',
  timeout: 300,
)
