import './ui/theme.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { followLibrary } from './state/library';
import { followRuns } from './state/runs';
import { followTab } from './state/tab';

function applyTheme(name: string): void {
  document.documentElement.dataset.theme = name === 'dark' ? 'dark' : 'light';
}

applyTheme(chrome.devtools.panels.themeName);
chrome.devtools.panels.setThemeChangeHandler(applyTheme);

followTab();
followLibrary();
followRuns();
createRoot(document.getElementById('root')!).render(<App />);
