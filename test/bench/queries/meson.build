queries = executable('queries', 'queries.c', dependencies: core_dep, kwargs: bench_options)
foreach name : ['turned-masks', 'rays', 'nearest']
  benchmark(name, queries, args: name, timeout: 900)
endforeach
