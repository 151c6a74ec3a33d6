import { createRoot } from 'react-dom/client';
import { Approval } from './Approval';
import { WINDOW_PORT, type Choice, type Question } from './protocol';
import './approval.css';

/** The browser stops a worker that has heard nothing for 30 s. */
const KEEP_AWAKE_MS = 15_000;

const port = chrome.runtime.connect({ name: WINDOW_PORT });
const choose = (choice: Choice): void => port.postMessage(choice);

port.onMessage.addListener((question: Question) =>
  createRoot(document.getElementById('root')!).render(<Approval question={question} choose={choose} />),
);
port.onDisconnect.addListener(() => close());
addEventListener('keydown', ({ key }) => key === 'Escape' && choose('refuse'));
setInterval(choose, KEEP_AWAKE_MS, 'undecided');
