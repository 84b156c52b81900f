test(
  'lessons',
  pixelstep,
  args: ['test', meson.project_source_root() / 'res/lessons', '--timeout', '240'],
  suite: 'lessons',
  timeout: 300,
)
