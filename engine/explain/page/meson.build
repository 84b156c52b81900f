# The page goes into the program as C strings, cut where page.c writes the account.
fs = import('fs')
page_script = ''
foreach name : ['dom', 'address', 'account', 'grid', 'gauges', 'viewer', 'page']
  page_script += fs.read(name + '.js')
endforeach
page = fs.read('page.html').replace('@VIEWER@', fs.read('viewer.html')).replace('@SCRIPT@', page_script)
page = page.replace('@STYLE@', fs.read('viewer.css') + fs.read('page.css'))
foreach pair : [['\\', '\\\\'], ['"', '\\"'], ['?', '\\?'], ['\n', '\\n']]
  page = page.replace(pair[0], pair[1])
endforeach

page_text = configuration_data()
foreach part : [['BEFORE_TITLE', '@TITLE@'], ['BEFORE_FRAMES', '@FRAMES@'], ['BEFORE_TEXTS', '@TEXTS@']]
  halves = page.split(part[1])
  page_text.set('PSI_PAGE_' + part[0], '"' + halves[0] + '"')
  page = halves[1]
endforeach
page_text.set('PSI_PAGE_END', '"' + page + '"')
configure_file(output: 'page_text.h', configuration: page_text)
