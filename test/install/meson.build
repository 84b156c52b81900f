test(
  'new',
  python,
  args: files('test_new.py'),
  env: command_env,
  depends: pixelstep,
  suite: 'commands',
  timeout: 300,
)

# It makes builds of its own, so this build's options make no difference to it.
test(
  'install',
  python,
  args: files('test_install.py'),
  env: {'CC': ' '.join(cc.cmd_array())},
  suite: 'install',
  timeout: 900,
)
