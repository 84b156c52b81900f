# .ci/hashes runs the first, and builds the second for itself with each compiler.
game_objects = pixelstep.extract_all_objects(recursive: false)
foreach name : ['export', 'step']
  executable(
    name,
    name + '.c',
    objects: game_objects,
    include_directories: test_include,
    dependencies: engine_dep,
    build_by_default: false,
  )
endforeach
