pixman = dependency('pixman-1', include_type: 'system', required: false)
if pixman.found()
  against_pixman = executable(
    'against-pixman',
    ['layers.c', 'main.c', 'sprites.c'],
    dependencies: [core_dep, pixman, declare_dependency(include_directories: private_include)],
    kwargs: bench_options,
  )
  foreach name : ['sprites', 'parallax', 'without-avx2']
    benchmark(name, against_pixman, args: name, timeout: 900)
  endforeach
endif

benchmark('web', python, args: [files('web.py'), pixelstep], timeout: 3600)
