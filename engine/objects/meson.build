objects_sources = files(
  'ball.c',
  'ball_bounce.c',
  'block.c',
  'body.c',
  'builtins.c',
  'ladder.c',
  'layer_switch.c',
  'player.c',
  'runner.c',
  'wave.c',
)
