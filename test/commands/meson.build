# Any Python test that runs with this can `from support import CommandTest`.
command_env = {
  'PIXELSTEP': pixelstep.full_path(),
  'PYTHONPATH': meson.current_source_dir(),
  'PYTHONDONTWRITEBYTECODE': '1',
}
