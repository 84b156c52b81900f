sanitize = get_option('b_sanitize')
test(
  'examples in the docs',
  python,
  args: [files('test_examples.py')],
  env: {
    'CC': ' '.join(cc.cmd_array() + (sanitize == 'none' ? [] : ['-fsanitize=' + sanitize])),
    'PKG_CONFIG_PATH': meson.project_build_root() / 'meson-uninstalled',
    'LD_LIBRARY_PATH': meson.project_build_root() / 'engine',
  },
  depends: engine_library,
  suite: 'docs',
  timeout: 300,
)

test('manual', python, args: files('test_manual.py'), env: command_env, depends: pixelstep, suite: 'docs', timeout: 300)
