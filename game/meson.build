subdir('lessons')
game_sources = lesson_sources + files(
  'main.c',
  'objects/beachball.c',
  'objects/beacon.c',
  'objects/beetle.c',
  'objects/booster.c',
  'objects/bramble.c',
  'objects/burst.c',
  'objects/crab.c',
  'objects/crusher.c',
  'objects/dig.c',
  'objects/dillo.c',
  'objects/ice_sheet.c',
  'objects/journey.c',
  'objects/lantern.c',
  'objects/lift.c',
  'objects/moth.c',
  'objects/pose.c',
  'objects/roller.c',
  'objects/sea.c',
  'objects/signpost.c',
  'objects/stage.c',
  'objects/stardrop.c',
  'objects/starwind.c',
  'objects/supply_crate.c',
  'objects/swell.c',
  'objects/toadstool.c',
  'paint.c',
  'screens/ending.c',
  'screens/title.c',
)

# Installed, the resources are found from the program's own folder; in a build, in the checkout.
data_dir = get_option('datadir') / 'pixelstep'
installed = data_dir
if not import('fs').is_absolute(data_dir)
  foreach unused : get_option('bindir').split('/')
    installed = '..' / installed
  endforeach
endif
root = meson.project_source_root()
resources = [installed, root / 'res', meson.current_source_dir(), installed / 'source', root]
game_args = ['-DRESOURCES="@0@"'.format(':'.join(resources).replace('\\', '/'))]
