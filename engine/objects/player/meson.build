objects_sources += files(
  'controls.c',
  'crouch.c',
  'dash.c',
  'four_way.c',
  'jump.c',
  'ladder.c',
  'local.c',
  'move.c',
  'platform.c',
  'player.c',
  'wall.c',
)
