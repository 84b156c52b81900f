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

chromium = find_program('chromium', required: false)
if chromium.found()
  test(
    'audit page',
    python,
    args: files('test_page.py'),
    env: command_env + {'CHROMIUM': chromium.full_path()},
    depends: pixelstep,
    suite: 'commands',
    timeout: 300,
  )
endif

benchmark('audit', python, args: [files('planted.py'), pixelstep, meson.current_build_dir() / 'planted'], timeout: 3600)
