import './ui/theme.css';
import { createRoot } from 'react-dom/client';
import { followStash } from './authoring/stash';
import { acceptLayers } from './layers/intake';
import { App } from './shell/App';
import { keepUsedEscape } from './shell/escape';
import { followHighlight } from './state/highlight';
import { followLibrary } from './state/library';
import { followRuns } from './state/runs';
import { followSource } from './state/source';
import { followTab } from './state/tab';

function applyTheme(name: string): void {
  document.documentElement.dataset.theme = name === 'dark' ? 'dark' : 'light';
}

applyTheme(chrome.devtools.panels.themeName);
chrome.devtools.panels.setThemeChangeHandler(applyTheme);

followTab();
followLibrary();
followRuns();
followSource();
followHighlight();
followStash();
acceptLayers();
keepUsedEscape();
createRoot(document.getElementById('root')!).render(<App />);
