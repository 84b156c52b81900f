subdir('lessons')
game_sources = files('main.c') + lesson_sources

# Installed, the resources are found from the program's own folder; in a build, in the checkout.
data_dir = get_option('datadir') / 'pixelstep'
installed = data_dir
if not import('fs').is_absolute(data_dir)
  foreach unused : get_option('bindir').split('/')
    installed = '..' / installed
  endforeach
endif
resources = [installed, meson.project_source_root() / 'res', meson.current_source_dir()]
game_args = ['-DRESOURCES="@0@"'.format(':'.join(resources))]
