if cmocka.found()
  marker_sources = []
  foreach name : ['cases', 'faulty_mover', 'mark', 'mistakes', 'run']
    marker_sources += files('../../game/exercises/marker' / name + '.c')
  endforeach
  foreach name, sources : {'marker': marker_sources, 'own_probes': []}
    program = executable(
      'test_' + name,
      files('test_' + name + '.c') + sources,
      include_directories: [test_include, include_directories('../../game')],
      dependencies: [core_dep, cmocka],
    )
    test(name.replace('_', ' '), program, suite: 'exercises', timeout: 300)
  endforeach
endif
