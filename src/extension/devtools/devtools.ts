chrome.devtools.panels.create('Sightkick', '', 'src/panel/panel.html');
