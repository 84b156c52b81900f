explorer = executable('explorer', 'explorer.c', c_args: '-D_POSIX_C_SOURCE=200809L', dependencies: engine_dep)

test(
  'worlds',
  python,
  args: ['-m', 'unittest', 'discover', '-s', meson.current_source_dir()],
  env: command_env + {'EXPLORER': explorer.full_path()},
  depends: explorer,
  suite: 'commands',
  timeout: 300,
)
