tricky = executable('tricky', 'tricky.c', dependencies: engine_dep)

# The rest run the same code for longer, which is slow under sanitizers and shows no more.
chosen = []
if get_option('b_sanitize') != 'none'
  chosen = ['-k', 'threads', '-k', 'error', '-k', 'usage', '-k', 'own_route', '-k', 'destroy', '-k', 'Sweep']
endif
foreach name : ['audit', 'sweep']
  test(
    name,
    python,
    args: [files('test_' + name + '.py'), chosen],
    env: command_env + {'PUZZLE': puzzle.full_path(), 'TRICKY': tricky.full_path()},
    depends: [pixelstep, puzzle, tricky],
    suite: 'commands',
    timeout: 600,
  )
endforeach

test(
  'audit page',
  python,
  args: files('test_page.py'),
  env: command_env,
  depends: pixelstep,
  suite: 'browser',
  timeout: 300,
)

benchmark('audit', python, args: [files('planted.py'), pixelstep, meson.current_build_dir() / 'planted'], timeout: 3600)
